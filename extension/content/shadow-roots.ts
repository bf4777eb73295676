// Finds a page's shadow roots: open, closed, nested, and attached long after their host.

import pageCss from '../entrypoints/content-style.css?inline';
import { matchesIn, parentOf, type Scope, shadowRootOf, WIDGET } from './dom.ts';
import { inSpareTime, type Job, pacer } from './slices.ts';

/** CSS cannot select custom elements, so this names the commonest that are none. */
const POSSIBLE_HOST =
  ':not(a,span,p,li,ul,img,br,td,tr,b,i,em,strong,code,time,button,input,option,h2,h3,script,link,meta,source,svg,path),span[id]';
const PLAIN_HOSTS = new Set(['div', 'span', 'section', 'article', 'aside', 'main']);

/** Asking for a closed root is slow, so of a large part of a page most hosts wait for the next look. */
const HOSTS_AT_ONCE = 100;
const HOSTS_PER_LOOK = 300;
/** Each of these costs a little in every frame that the browser lays out. */
const MAX_MEASURED_HOSTS = 200;
const FIRST_LOOK_MS = 100;
const SLOWEST_LOOK_MS = 1500;

export class ShadowRoots {
  readonly #byHost = new WeakMap<Element, { root: ShadowRoot; style?: HTMLStyleElement }>();
  /** No event tells of `attachShadow`, and patching it would trip bot checks. So we look again. */
  readonly #bareHosts = new Set<Element>();
  /** A root that is filled makes its host grow, and of that the browser tells before it paints. */
  readonly #sizes = new ResizeObserver((entries) => this.#inspectResized(entries));
  /** Each with its parent, which grows in place of an inline host. */
  readonly #measuredHosts = new Map<Element, Element>();
  readonly #onRoot: (root: ShadowRoot) => void;
  readonly #signal: AbortSignal;
  #delay = FIRST_LOOK_MS;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(onRoot: (root: ShadowRoot) => void, signal: AbortSignal) {
    this.#onRoot = onRoot;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.#sizes.disconnect());
  }

  of(host: Element): ShadowRoot | undefined {
    return this.#byHost.get(host)?.root;
  }

  /** Reports each root within `scopes`; a known one too, as it may have been out of the page. */
  *search(scopes: Scope[]): Job {
    const isDue = pacer(100);
    const hosts = scopes.flatMap((scope) => matchesIn(scope, POSSIBLE_HOST));
    for (const host of hosts) {
      const tag = host.localName;
      const isLikely = tag.includes('-') || host.shadowRoot || this.#byHost.has(host);
      if (isLikely || (PLAIN_HOSTS.has(tag) && (host.id || host.childElementCount === 0))) {
        const hasRoot = (isLikely || hosts.length <= HOSTS_AT_ONCE) && this.#inspect(host);
        if (!hasRoot) this.#bareHosts.add(host);
        if (!hasRoot && (isLikely || host.id)) this.#measure(host);
      }
      if (isDue()) yield;
    }
    if (this.#delay > FIRST_LOOK_MS || !this.#timer) this.#lookAgainIn(FIRST_LOOK_MS);
  }

  /** The manifest's stylesheet does not reach into shadow trees, so each needs a copy. */
  style(root: Node): void {
    const { host } = root as Partial<ShadowRoot>;
    const known = host && this.#byHost.get(host);
    if (!known || known.style?.parentNode) return;
    known.style = document.createElement('style');
    known.style.setAttribute(WIDGET, 'style');
    known.style.textContent = pageCss;
    known.root.append(known.style);
  }

  #inspect(host: Element): boolean {
    const root = this.of(host) ?? shadowRootOf(host);
    if (!root) return false;
    if (!this.#byHost.has(host)) this.#byHost.set(host, { root });
    this.#bareHosts.delete(host);
    this.#stopMeasuring(host);
    this.#onRoot(root);
    return true;
  }

  /** Only an empty element is a place that waits for a widget. */
  #measure(host: Element): void {
    const isFull = this.#measuredHosts.size >= MAX_MEASURED_HOSTS;
    if (isFull || host.childElementCount > 0 || this.#measuredHosts.has(host)) return;
    const parent = parentOf(host) ?? host;
    this.#measuredHosts.set(host, parent);
    this.#sizes.observe(host);
    this.#sizes.observe(parent);
  }

  #stopMeasuring(host: Element): void {
    const parent = this.#measuredHosts.get(host);
    if (!parent) return;
    this.#measuredHosts.delete(host);
    this.#sizes.unobserve(host);
    if (![...this.#measuredHosts.values()].includes(parent)) this.#sizes.unobserve(parent);
  }

  #inspectResized(entries: ResizeObserverEntry[]): void {
    const resized = new Set(entries.map(({ target }) => target));
    for (const [host, parent] of this.#measuredHosts) {
      if (resized.has(host) || resized.has(parent)) this.#inspect(host);
    }
  }

  #lookAgainIn(delay: number): void {
    clearTimeout(this.#timer);
    this.#delay = delay;
    this.#timer = this.#bareHosts.size > 0 ? inSpareTime(() => this.#look(), delay) : undefined;
  }

  #look(): void {
    if (this.#signal.aborted) return;
    let left = Math.min(HOSTS_PER_LOOK, this.#bareHosts.size);
    for (const host of this.#bareHosts) {
      if (left-- === 0) break;
      this.#bareHosts.delete(host);
      if (!host.isConnected) this.#stopMeasuring(host);
      else if (!this.#inspect(host)) this.#bareHosts.add(host);
    }
    this.#lookAgainIn(Math.min(SLOWEST_LOOK_MS, this.#delay * 1.5));
  }
}
