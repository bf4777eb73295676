import { browser } from 'wxt/browser';

/** The one attribute that a comment's text element gets. */
export const STATE = 'data-softpedal';
export const MARKED = `[${STATE}]`;

/** The attribute of each element that we add to a page. */
export const WIDGET = 'data-softpedal-widget';

/** Where the reader types. */
export const EDITOR = 'textarea,input,[contenteditable]:not([contenteditable="false"])';

export type Scope = Document | ShadowRoot | Element;

/** After the extension is updated or turned off, Chromium leaves its scripts running. */
export const isOrphaned = () => !browser.runtime?.id;

export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;

/** The parent element, or the host at the top of a shadow tree. */
export function parentOf(node: Node): Element | null {
  return node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
}

/** The browser keeps the count of a live list until the page changes. A shadow root has none. */
export const countElements = (scope: Scope): number =>
  ('getElementsByTagName' in scope ? scope.getElementsByTagName('*') : scope.querySelectorAll('*'))
    .length;

/** Like `querySelectorAll`, but the scope itself can match too. */
export function matchesIn(scope: Scope, selector: string): Element[] {
  const inside = [...scope.querySelectorAll(selector)];
  return isElement(scope) && scope.matches(selector) ? [scope, ...inside] : inside;
}

/** An element's shadow root, open or closed. Each browser has its own way to a closed one. */
export function shadowRootOf(element: Element): ShadowRoot | null {
  if (element.hasAttribute(WIDGET) || !(element instanceof HTMLElement)) return null;
  if (isOrphaned()) return null;
  return import.meta.env.FIREFOX
    ? (element as HTMLElement & { openOrClosedShadowRoot: ShadowRoot | null })
        .openOrClosedShadowRoot
    : browser.dom.openOrClosedShadowRoot(element);
}
