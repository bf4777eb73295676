// Runs the general finder when a page calls for it, within a share of the page's time.
import { countElements, matchesIn, type Scope } from '../dom.ts';
import type { Rule } from '../rules.ts';
import { inSpareTime, type Job, runInSlices } from '../slices.ts';
import { findGroups } from './groups.ts';
import { outline } from './outline.ts';

/** Markup that makes comments likely enough to look for them before the next paint. */
const HINT =
  '[class*="omment"],[id*="omment"],[class*="reply" i],[class*="message" i],[class*="post"],[id^="post"]';
/** One hint is enough in a small piece of a page, where a look costs next to nothing. */
const NEEDED_HINTS = 6;
const SMALL_ELEMENTS = 300;
/** The finder may use this much time at once, and earns it back at this rate. */
const CREDIT_MS = 300;
const SHARE_OF_TIME = 0.03;
/** Enough for most pages, whose comments are then never painted unjudged. */
const FIRST_SLICE_MS = 25;
/** Without hints the finder waits, and twice as long after each look that finds nothing. */
const UNHINTED_DELAY_MS = { first: 400, longest: 8000 };

export interface Finds {
  rootOf(host: Element): ShadowRoot | undefined;
  isNeeded(): boolean;
  mayRead(): boolean;
  found(elements: Element[], rule: Rule): void;
  mistaken(element: Element): void;
}

export class Guesser {
  readonly #finds: Finds;
  readonly #signal: AbortSignal;
  /** Each kind of comment that was found, with the element that holds them all. */
  #kinds: { rule: Rule; holder: Node }[] = [];
  #guessed = new Set<Element>();
  /** The time at which the credit will be whole again. */
  #restedAt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #unhintedDelay = UNHINTED_DELAY_MS.first;
  #running = false;
  /** A page that is loading is considered whole each time, so only new hints count. */
  #hintsInDocument = 0;
  #outdated = false;

  constructor(finds: Finds, signal: AbortSignal) {
    this.#finds = finds;
    this.#signal = signal;
    // Looks at a half-loaded page must not hold up the one at the whole of it.
    const refill = () => {
      if (this.#msUntilCredit() > 0) this.#hintsInDocument = 0;
      this.#restedAt = 0;
      this.#unhintedDelay = UNHINTED_DELAY_MS.first;
    };
    document.addEventListener('readystatechange', refill, { once: true, signal });
  }

  consider(scopes: Scope[]): void {
    if (!this.#finds.isNeeded()) return;
    const unexplained = new Set(scopes);
    for (const { rule, holder } of this.#kinds) {
      const elements = scopes.flatMap((scope) => {
        const likes = holder.contains(scope) ? matchesIn(scope, rule.text) : [];
        if (likes.length > 0) unexplained.delete(scope);
        return likes;
      });
      this.#accept(elements, rule);
    }
    if ([...unexplained].some((scope) => this.#isHinted(scope))) this.#request(0);
    else if ([...unexplained].some((scope) => scope.firstElementChild))
      this.#request(this.#unhintedDelay);
  }

  /** Lets go of the elements that have left the page. */
  sweep(): void {
    for (const element of this.#guessed) if (!element.isConnected) this.#guessed.delete(element);
  }

  /** Takes back all guesses. */
  withdraw(): void {
    this.#guessed.forEach(this.#finds.mistaken);
    this.#guessed.clear();
    this.#kinds = [];
  }

  #isHinted(scope: Scope): boolean {
    const isSmall = countElements(scope) < SMALL_ELEMENTS;
    const hints = matchesIn(scope, isSmall ? `${HINT},time` : HINT).length;
    if (scope === document) {
      if (hints === this.#hintsInDocument) return false;
      this.#hintsInDocument = hints;
    }
    return hints >= (isSmall ? 1 : NEEDED_HINTS);
  }

  #msUntilCredit(): number {
    return this.#restedAt - CREDIT_MS / SHARE_OF_TIME - performance.now();
  }

  #request(delay: number): void {
    this.#outdated = true;
    if (this.#running) return;
    const wait = Math.max(delay, this.#msUntilCredit());
    if (wait > 0) this.#timer ??= inSpareTime(() => this.#start(), wait);
    else queueMicrotask(() => this.#start());
  }

  #start(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#running || !this.#outdated || !document.body || !this.#finds.isNeeded()) return;
    if (this.#signal.aborted || !this.#finds.mayRead()) return;
    this.#running = true;
    this.#outdated = false;
    runInSlices(this.#charged(this.#run()), this.#signal, FIRST_SLICE_MS);
  }

  *#charged(job: Job): Job {
    for (;;) {
      const started = performance.now();
      const { done } = job.next();
      const now = performance.now();
      this.#restedAt = Math.max(this.#restedAt, now) + (now - started) / SHARE_OF_TIME;
      if (done) break;
      yield;
    }
    this.#running = false;
    if (this.#outdated) this.#request(0);
  }

  *#run(): Job {
    const groups = yield* findGroups(yield* outline(document.body, this.#finds.rootOf));
    const { first, longest } = UNHINTED_DELAY_MS;
    this.#unhintedDelay = groups.length > 0 ? first : Math.min(longest, 2 * this.#unhintedDelay);
    if (groups.length === 0 || !this.#finds.isNeeded()) return;
    // More of the page can show that another element is the text; a comment that stays is kept.
    const earlier = this.#guessed;
    this.#guessed = new Set(groups.flatMap(({ elements }) => elements));
    for (const element of earlier) if (!this.#guessed.has(element)) this.#finds.mistaken(element);
    this.#kinds = groups.map(({ selector, elements }) => {
      const rule = { text: selector };
      this.#accept(elements, rule);
      return { rule, holder: holderOf(elements) };
    });
  }

  #accept(elements: Element[], rule: Rule): void {
    for (const element of elements) this.#guessed.add(element);
    this.#finds.found(elements, rule);
  }
}

/** The innermost node around all of `elements`; around a single one, its parent's parent. */
function holderOf([first, ...others]: Element[]): Node {
  const last = others.at(-1) ?? first?.parentNode?.parentNode ?? null;
  let holder: Node | null | undefined = first;
  while (holder?.parentNode && !holder.contains(last)) holder = holder.parentNode;
  return holder ?? document;
}
