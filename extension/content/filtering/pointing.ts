// Lets the reader teach a site by pointing at one of its comments, with the mouse or the keys.
import { EDITOR, WIDGET } from '../dom.ts';
import { Selectors } from '../finder/selectors.ts';
import { showNotice } from './notice.ts';
import { elementAt, lineage, onTrusted } from './targets.ts';
import { createWidget } from './widget.ts';

const FORMATTING = /^(a|b|i|u|s|em|strong|code|br|img|mark|small|su[bp])$/;
const PARAGRAPH = /^(p|span|blockquote|pre)$/;
/** Other frames do not hear that the reader has given up in one of them. */
const GIVE_UP_MS = 60_000;

let pointing: AbortController | undefined;

export function pointAtComment(teach: (selector: string) => Promise<void>): void {
  stopPointing();
  pointing = new AbortController();
  const signal = AbortSignal.any([pointing.signal, AbortSignal.timeout(GIVE_UP_MS)]);
  const options = { capture: true, signal };
  const { host, box } = createWidget('outline');
  let current: Element | undefined;

  const explain = () => showNotice('pointAtText', { cancel: stopPointing, signal });
  const highlight = (element: Element | undefined) => {
    if (!host.isConnected && window !== top) explain();
    if (!host.isConnected) document.documentElement.append(host);
    current = element;
    const { left = 0, top: y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    box.hidden = !element;
    box.style.cssText = `left:${left}px;top:${y}px;width:${width}px;height:${height}px`;
  };
  const choose = () => {
    if (!current) return;
    const selector = new Selectors().placed(current);
    stopPointing();
    teach(selector).then(
      () => showNotice('taught'),
      () => showNotice('notSaved'),
    );
  };
  const step = (by: number) => {
    const blocks = textBlocks();
    const onScreen = blocks.findIndex((block) => block.getBoundingClientRect().top >= 0);
    const next = blocks[current ? blocks.indexOf(current) + by : onScreen] ?? current;
    next?.scrollIntoView({ block: 'nearest', behavior: 'instant' });
    highlight(next);
  };
  const keys: Record<string, () => void> = {
    Escape: stopPointing,
    Enter: choose,
    ArrowDown: () => step(1),
    ArrowUp: () => step(-1),
  };
  const take = (event: Event, action: () => void) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    action();
  };
  const onKey = (event: KeyboardEvent) => {
    const action = keys[event.key];
    if (action) take(event, action);
  };
  const onClick = (event: MouseEvent) => {
    const target = elementAt(event);
    if (target?.hasAttribute(WIDGET)) return;
    current = textBlockAround(target);
    take(event, choose);
  };

  onTrusted(window, 'pointermove', (at) => highlight(textBlockAround(elementAt(at))), options);
  onTrusted(window, 'scroll', () => current && highlight(current), options);
  onTrusted(window, 'click', onClick, options);
  onTrusted(window, 'keydown', onKey, options);
  signal.addEventListener('abort', () => host.remove());
  if (window === top) explain();
}

export function stopPointing(): void {
  pointing?.abort();
}

/** The whole text that `target` is a word or a paragraph of. */
function textBlockAround(target: Element | null): Element | undefined {
  if (!target || target.closest(`${EDITOR},[${WIDGET}]`)) return undefined;
  const isPart = (at: Element) => {
    if (FORMATTING.test(at.localName)) return true;
    const siblings = [...(at.parentElement?.children ?? [])];
    const amongText = siblings.every(({ localName, className }) =>
      PARAGRAPH.test(localName) ? !className : FORMATTING.test(localName),
    );
    return PARAGRAPH.test(at.localName) && amongText;
  };
  const block = [...lineage(target)].find((at) => !isPart(at));
  return block && !block.contains(document.body) && block.textContent.trim() ? block : undefined;
}

function textBlocks(): Element[] {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const blocks = new Set<Element | undefined>();
  while (walker.nextNode()) {
    const { parentElement, nodeValue } = walker.currentNode;
    if (/\S\s+\S/.test(nodeValue ?? '')) blocks.add(textBlockAround(parentElement));
  }
  return [...blocks].filter((block): block is Element => !!block?.checkVisibility());
}
