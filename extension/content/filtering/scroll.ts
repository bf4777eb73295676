import { elementAt, lineage } from './targets.ts';

/**
 * Changes the height of comments without moving what the reader is looking at. Browsers do that
 * themselves, but not where a page has turned scroll anchoring off.
 */
export function keepingScroll<Item extends { element: Element }>(
  items: Item[],
  change: (item: Item) => void,
): void {
  const above = new Set(items.filter(({ element }) => isScrolledPast(element)));
  const [first] = above;
  if (first) {
    const scroller = scrollerOf(first.element);
    const anchor = anchorIn(scroller, first.element);
    const before = anchor?.getBoundingClientRect().bottom ?? 0;
    above.forEach(change);
    const moved = (anchor?.getBoundingClientRect().bottom ?? 0) - before;
    if (Math.abs(moved) >= 1) (scroller ?? window).scrollBy({ top: moved, behavior: 'instant' });
  }
  for (const item of items) if (!above.has(item)) change(item);
}

/** A collapsed text has no box, so the one around it tells where it is. */
function boxOf(element: Element): DOMRect | undefined {
  for (const at of lineage(element)) {
    if (at.getClientRects().length > 0) return at.getBoundingClientRect();
  }
  return undefined;
}

function isScrolledPast(element: Element): boolean {
  const edge = Math.max(0, scrollerOf(element)?.getBoundingClientRect().top ?? 0);
  return (boxOf(element)?.bottom ?? Infinity) <= edge;
}

/** The scrolled box around `element`, unless that is the window. */
function scrollerOf(element: Element): Element | undefined {
  return [...lineage(element)].find((at) => at.scrollTop > 0 && at !== document.scrollingElement);
}

/** Something on screen below `passed`. A point may also hit a gap, and so a box around both. */
function anchorIn(scroller: Element | undefined, passed: Element): Element | undefined {
  const { top = 0, bottom = innerHeight } = scroller?.getBoundingClientRect() ?? {};
  const { left = 0, width = 0 } = boxOf(passed) ?? {};
  const [from, to] = [Math.max(0, top), Math.min(innerHeight, bottom)];
  const around = [...lineage(passed)];
  for (const share of [0.5, 0.43, 0.61, 0.29, 0.77]) {
    const element = elementAt({ clientX: left + width / 2, clientY: from + share * (to - from) });
    if (element && !around.includes(element)) return element;
  }
  return undefined;
}
