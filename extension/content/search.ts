// Keeps a frame's list of comments in step with the page.
import type { Comments } from './comments.ts';
import { countElements, MARKED, matchesIn, type Scope } from './dom.ts';
import { Guesser } from './finder/guesser.ts';
import { follows, RULES, type Rule } from './rules.ts';
import { ShadowRoots } from './shadow-roots.ts';
import { runInSlices } from './slices.ts';
import { type Changes, Watch } from './watch.ts';

const SWEEP_MS = 500;
const HUGE_ELEMENTS = 10_000;
/** More known comments than this mean that a whole list was moved, not that rows were reused. */
const MAX_RETURNING = 100;

export class Search {
  readonly #comments: Comments;
  readonly #mayGoOn: () => boolean;
  readonly #signal: AbortSignal;
  readonly #watch: Watch;
  readonly #roots: ShadowRoots;
  readonly #guesser: Guesser;
  readonly #rules: Rule[];
  readonly #anyRule: string;
  /** One comment that a rule found. While it is in the page, nothing is guessed. */
  #ruled: Element | undefined;
  #sweep: ReturnType<typeof setTimeout> | undefined;

  /** `mayGoOn` is asked before any text is read or held back, and may abort `signal`. */
  constructor(comments: Comments, taught: string[], mayGoOn: () => boolean, signal: AbortSignal) {
    this.#comments = comments;
    this.#mayGoOn = mayGoOn;
    this.#signal = signal;
    this.#rules = [...taught.filter(isSelector).map((text) => ({ text })), ...RULES];
    this.#anyRule = [...this.#rules.map(({ text }) => text), MARKED].join();
    this.#watch = new Watch((changes) => this.#follow(changes), signal);
    this.#roots = new ShadowRoots((root) => {
      this.#watch.observe(root);
      this.#search([root]);
    }, signal);
    this.#guesser = new Guesser(
      {
        rootOf: (host) => this.#roots.of(host),
        isNeeded: () => !this.#ruled?.isConnected,
        mayRead: mayGoOn,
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
    const hasComments = this.#comments.count > 0;
    if (hasComments && !this.#mayGoOn()) return;
    if (hasComments && rearranged) {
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
    if (added.length > 0) this.#search(added);
    if (hasComments) this.#comments.edited(edited);
  }

  /** In a huge addition only the rule of its first comment runs before the next paint. */
  #search(scopes: Scope[]): void {
    const [scope] = scopes;
    const isHuge = scopes.length === 1 && scope && countElements(scope) > HUGE_ELEMENTS;
    const first = isHuge && scope.querySelector(this.#anyRule);
    const rule = first && this.#ruleFor(first);
    if (rule) {
      this.#applyRules(matchesIn(scope, rule.text));
      setTimeout(() => this.#signal.aborted || this.#searchFully(scopes));
    } else this.#searchFully(scopes);
  }

  #ruleFor(element: Element): Rule | undefined {
    return this.#rules.find((rule) => follows(element, rule));
  }

  #searchFully(scopes: Scope[]): void {
    const matches = scopes.flatMap((scope) => matchesIn(scope, this.#anyRule));
    if (matches.length > 0) this.#applyRules(matches);
    runInSlices(this.#roots.search(scopes), this.#signal);
    this.#guesser.consider(scopes);
  }

  #applyRules(matches: Element[]): void {
    const byRule = new Map<Rule, Element[]>();
    const returning: Element[] = [];
    let rule: Rule | undefined;
    for (const element of matches) {
      if (this.#comments.get(element)) {
        returning.push(element);
        continue;
      }
      // Nearly always one rule serves a whole page, so the last one is tried first.
      if (!rule || !follows(element, rule)) rule = this.#ruleFor(element);
      if (!rule) this.#comments.cleanStray(element);
      else if (!byRule.get(rule)?.push(element)) byRule.set(rule, [element]);
    }
    for (const [used, elements] of byRule) {
      if (used.comment) this.#takeOver(elements);
      this.#add(elements, used);
    }
    // A comment that comes back into the page may have been changed while it was out.
    if (returning.length <= MAX_RETURNING) this.#comments.edited(returning);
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
    if (elements.length === 0 || this.#signal.aborted || !this.#mayGoOn()) return;
    this.#watch.observeDocument();
    for (const root of new Set(elements.map((one) => one.getRootNode()))) this.#roots.style(root);
    this.#comments.add(elements, rule);
  }
}

/** A taught selector can come from an imported profile, so it may be anything. */
function isSelector(text: string): boolean {
  return CSS.supports(`selector(${text})`);
}
