// What the reader is pointing at, also within shadow roots.
import { parentOf, shadowRootOf } from '../dom.ts';

/** The element itself and all around it, through shadow roots. */
export function* lineage(element: Element | null): Generator<Element> {
  for (let at = element; at; at = parentOf(at)) yield at;
}

/** Follows `pick` from the document down through shadow roots. */
export function innermost(pick: (root: Document | ShadowRoot) => Element | null): Element | null {
  let element = pick(document);
  for (;;) {
    const root = element && shadowRootOf(element);
    const inner = root && pick(root);
    if (!inner || inner.getRootNode() !== root) return element;
    element = inner;
  }
}

export function elementAt(point: { clientX: number; clientY: number }): Element | null {
  return innermost((root) => root.elementFromPoint(point.clientX, point.clientY));
}

/** Listens to what the reader really does; a page's scripts can dispatch any event. */
export function onTrusted<Type extends keyof HTMLElementEventMap>(
  target: EventTarget,
  type: Type,
  listener: (event: HTMLElementEventMap[Type]) => void,
  options?: AddEventListenerOptions,
): void {
  target.addEventListener(
    type,
    (event) => event.isTrusted && listener(event as HTMLElementEventMap[Type]),
    options,
  );
}
