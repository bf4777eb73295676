// Keeps a frame's list of comments in step with the page.
import type { Comments } from './comments.ts';
import { isElement, MARKED, matchesIn, type Scope } from './dom.ts';
import { Guesser } from './finder/guesser.ts';
import { RULES, type Rule } from './rules.ts';
import { ShadowRoots } from './shadow-roots.ts';
import { type Job, runInSlices } from './slices.ts';
import { type Changes, Watch } from './watch.ts';

const SWEEP_MS = 500;
/** With more comments than this, a scope is the list that has grown, not a row that is back. */
const MAX_RETURNING = 100;

export class Search {
  readonly #comments: Comments;
  readonly #signal: AbortSignal;
  readonly #watch: Watch;
  readonly #roots: ShadowRoots;
  readonly #guesser: Guesser;
  readonly #rules: Rule[];
  readonly #anyRule: string;
  /** One comment that a rule found. While it is in the page, nothing is guessed. */
  #ruled: Element | undefined;
  #sweep: ReturnType<typeof setTimeout> | undefined;

  /** `mayGoOn` is asked before each look at the page, and may abort `signal`. */
  constructor(comments: Comments, taught: string[], mayGoOn: () => boolean, signal: AbortSignal) {
    this.#comments = comments;
    this.#signal = signal;
    this.#rules = [...taught.filter(isSelector).map((text) => ({ text })), ...RULES];
    this.#anyRule = [...this.#rules.map(({ text }) => text), MARKED].join();
    this.#watch = new Watch((changes) => mayGoOn() && this.#follow(changes), signal);
    this.#roots = new ShadowRoots((root) => {
      this.#watch.observe(root);
      this.#search(root);
    }, signal);
    this.#guesser = new Guesser(
      {
        rootOf: (host) => this.#roots.of(host),
        isNeeded: () => !this.#ruled?.isConnected,
        found: (elements, rule) => this.#add(elements, rule),
        mistaken: (element) => this.#dropGuess(element),
      },
      signal,
    );
  }

  start(): void {
    this.#watch.start();
  }

  #follow({ added, edited, restated, rearranged }: Changes): void {
    if (rearranged) {
      this.#comments.rearranged();
      this.#sweep ??= setTimeout(() => {
        this.#sweep = undefined;
        this.#guesser.sweep();
        for (const comment of this.#comments.all) {
          if (!comment.element.isConnected) this.#comments.drop(comment);
        }
      }, SWEEP_MS);
    }
    for (const element of restated) this.#comments.get(element)?.repair();
    for (const scope of added) this.#search(scope);
    this.#comments.edited(edited);
  }

  #search(scope: Scope): void {
    runInSlices(this.#applyRules(scope), this.#signal);
    runInSlices(this.#roots.search(scope), this.#signal);
    this.#guesser.consider(scope);
  }

  *#applyRules(scope: Scope): Job {
    const any = this.#anyRule;
    const first = isElement(scope) && scope.matches(any) ? scope : scope.querySelector(any);
    if (!first) return;
    // Nearly always one rule serves the whole page, so it goes first, before the next paint.
    const likely = this.#rules.filter(({ text }) => first.matches(text));
    for (const rule of new Set([...likely, ...this.#rules])) {
      const elements = matchesIn(scope, rule.text);
      if (elements.length > 0 && rule.comment) this.#takeOver(elements);
      this.#add(elements, rule);
      yield;
    }
    const marked = matchesIn(scope, MARKED);
    for (const element of marked) this.#comments.cleanStray(element);
    // A comment that comes back into the page may have been changed while it was out.
    if (isElement(scope) && marked.length <= MAX_RETURNING) this.#comments.edited(marked);
  }

  /** What a rule finds replaces what was guessed. */
  #takeOver(elements: Element[]): void {
    if (!this.#ruled?.isConnected) this.#guesser.withdraw();
    this.#ruled = elements[0];
  }

  #dropGuess(element: Element): void {
    const comment = this.#comments.get(element);
    if (comment && !this.#rules.includes(comment.rule)) this.#comments.drop(comment);
  }

  #add(elements: Element[], rule: Rule): void {
    if (elements.length === 0) return;
    this.#watch.observeDocument();
    for (const element of elements) this.#roots.style(element);
    this.#comments.add(elements, rule);
  }
}

/** A taught selector can come from an imported profile, so it may be anything. */
function isSelector(text: string): boolean {
  return CSS.supports(`selector(${text})`);
}
