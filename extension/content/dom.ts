import { browser } from 'wxt/browser';

/** The one attribute that a comment's text element gets. */
export const STATE = 'data-softpedal';
export const MARKED = `[${STATE}]`;

/** The attribute of each element that we add to a page. */
export const WIDGET = 'data-softpedal-widget';

/** Where the reader types. */
export const EDITOR = 'textarea,input,[contenteditable]:not([contenteditable="false"])';

export type Scope = Document | ShadowRoot | Element;

export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

/** The parent element, or the host at the top of a shadow tree. */
export function parentOf(node: Node): Element | null {
  return node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}

/** The element itself and all around it, through shadow roots. */
export function* lineage(element: Element | null): Generator<Element> {
  for (let at = element; at; at = parentOf(at)) yield at;
}

/** Like `querySelectorAll`, but the scope itself can match too. */
export function matchesIn(scope: Scope, selector: string): Element[] {
  const inside = [...scope.querySelectorAll(selector)];
  return isElement(scope) && scope.matches(selector) ? [scope, ...inside] : inside;
}

/** An element's shadow root, open or closed. Each browser has its own way to a closed one. */
export function shadowRootOf(element: Element): ShadowRoot | null {
  if (element.hasAttribute(WIDGET) || !(element instanceof HTMLElement)) return null;
  return import.meta.env.FIREFOX
    ? (element as HTMLElement & { openOrClosedShadowRoot: ShadowRoot | null })
        .openOrClosedShadowRoot
    : browser.dom.openOrClosedShadowRoot(element);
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
