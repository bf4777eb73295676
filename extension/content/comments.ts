// The comments of one frame, from being found to being shown or veiled.
import type { Comment, FrameReport, VeilStyle, Verdict } from '../protocol.ts';
import { PageComment } from './comment.ts';
import { EDITOR, lineage, MARKED, STATE, WIDGET } from './dom.ts';
import { Judge } from './judge.ts';
import { cardOf, readAuthor, readerName, readText } from './read.ts';
import type { Rule } from './rules.ts';
import { keepingScroll } from './veil/scroll.ts';
import type { VeilActions } from './veil/veil.ts';

/** Past this many at once, changed comments are read later and wait unseen until then. */
const MAX_READ_AT_ONCE = 200;

export interface Surroundings {
  decide(comments: Comment[], urgent: boolean): Promise<Verdict[]>;
  correct(comment: PageComment, hide: boolean): void;
  veilStyle(): VeilStyle;
  countsChanged(): void;
}

export class Comments {
  readonly #around: Surroundings;
  readonly #byElement = new Map<Element, PageComment>();
  readonly #veiled = new Set<PageComment>();
  #screen: IntersectionObserver | undefined;

  readonly #judge = new Judge<PageComment>({
    read: (comments) => this.#read(comments),
    decide: (comments, urgent) => this.#around.decide(comments, urgent),
    apply: (verdicts) => this.#apply(verdicts),
    postponed: (comments) => setTimeout(() => this.#watchForScreen(comments)),
    release: () => this.release(),
  });

  constructor(surroundings: Surroundings) {
    this.#around = surroundings;
  }

  get all(): PageComment[] {
    return [...this.#byElement.values()];
  }

  get isEmpty(): boolean {
    return this.#byElement.size === 0;
  }

  get(element: Element): PageComment | undefined {
    return this.#byElement.get(element);
  }

  /** The comment whose text, veil, author line or buttons hold `target`. */
  around(target: Element | null): PageComment | undefined {
    const outwards = [...lineage(target)];
    for (const at of outwards) {
      const text = at.hasAttribute(WIDGET) ? at.nextElementSibling : at.querySelector(MARKED);
      const comment = this.get(at) ?? (text ? this.get(text) : undefined);
      if (comment && outwards.includes(cardOf(comment.element, comment.rule))) return comment;
    }
    return undefined;
  }

  add(elements: Element[], rule: Rule): void {
    if (document.designMode === 'on') return;
    for (const element of elements) {
      if (this.#byElement.has(element) || !element.isConnected || element.closest(EDITOR)) continue;
      if (element.hasAttribute(STATE)) this.cleanStray(element);
      const comment = new PageComment(element, rule);
      this.#byElement.set(element, comment);
      this.#judgeAnew(comment);
    }
    this.#judge.flush();
  }

  /** A copy that the page made of a comment, or what an earlier version of us left behind. */
  cleanStray(element: Element): void {
    if (this.#byElement.has(element)) return;
    const veil = element.previousElementSibling;
    if (element.getAttribute(STATE) === 'hidden') element.removeAttribute('inert');
    if (veil?.hasAttribute(WIDGET)) veil.remove();
    element.removeAttribute(STATE);
  }

  drop(comment: PageComment): void {
    comment.clear();
    this.#byElement.delete(comment.element);
    this.#veiled.delete(comment);
    this.#judge.remove(comment);
    this.#screen?.unobserve(comment.element);
    this.#around.countsChanged();
  }

  /** Judges again those whose text is no longer what it was. */
  reread(elements: Set<Element>): void {
    let read = 0;
    for (const element of elements) {
      const comment = this.get(element);
      if (!comment) continue;
      if (!element.matches(comment.rule.text) || element.closest(EDITOR)) this.drop(comment);
      else if (comment.text === null) continue;
      else if (++read > MAX_READ_AT_ONCE || readText(element, comment.rule) !== comment.text) {
        this.#judgeAnew(comment);
      }
    }
    this.#judge.flush();
  }

  /** Veils stand beside the page's elements, so they must follow when those move or go. */
  repairVeils(): void {
    for (const comment of this.#veiled) {
      if (comment.element.isConnected) comment.repair();
      else this.drop(comment);
    }
  }

  dropRemoved(): void {
    for (const comment of this.all) if (!comment.element.isConnected) this.drop(comment);
  }

  /** Each comment stays as it is until its new verdict comes. */
  rejudge(): void {
    this.#judge.forget();
    for (const comment of this.all) this.#judge.add(comment);
    this.#judge.flush();
  }

  /** Shows every comment that still waits for its verdict. */
  release(): void {
    for (const comment of this.all) if (comment.state === 'pending') comment.showBare('shown');
    this.#around.countsChanged();
  }

  veilAgain(comment: PageComment): void {
    if (comment.state === 'revealed') comment.showVeiled('hidden', this.#around.veilStyle());
  }

  /** Reveals all hidden comments, or veils them again if all are revealed. */
  toggleAll(): void {
    const veiled = [...this.#veiled].filter(({ state }) => state !== 'shown');
    const state = veiled.some(({ state }) => state === 'hidden') ? 'revealed' : 'hidden';
    keepingScroll(veiled, (comment) => comment.showVeiled(state, this.#around.veilStyle()));
  }

  report(): FrameReport {
    const present = this.all.filter(({ element, text }) => element.isConnected && text !== '');
    const unjudged = present.some(({ verdict, state }) => !verdict && state === 'shown');
    return {
      found: present.length,
      hidden: present.filter(({ verdict }) => verdict?.hide).length,
      unsupported: present.filter(({ verdict }) => verdict?.unsupported).length,
      ...(unjudged && { trouble: this.#judge.trouble ?? 'failed' }),
    };
  }

  #judgeAnew(comment: PageComment): void {
    comment.text = null;
    comment.verdict = null;
    comment.showBare(this.#judge.trouble === 'slow' ? 'shown' : 'pending');
    this.#veiled.delete(comment);
    this.#judge.add(comment);
  }

  #read(comments: PageComment[]): (Comment | null)[] {
    const readers = new Map<Rule, string | null>();
    return comments.map((comment) => {
      const { element, rule } = comment;
      if (!readers.has(rule)) readers.set(rule, readerName(element, rule));
      const { author, own } = readAuthor(element, rule, readers.get(rule) ?? null);
      comment.text = readText(element, rule);
      this.#screen?.unobserve(element);
      return comment.text && !own ? { text: comment.text, author } : null;
    });
  }

  #apply(verdicts: Map<PageComment, Verdict>): void {
    const style = this.#around.veilStyle();
    for (const [comment, verdict] of verdicts) {
      comment.verdict = verdict;
      if (verdict.hide) comment.prepareVeil((veiled) => this.#actionsFor(veiled));
    }
    const comments = [...verdicts.keys()];
    const veiled = comments.filter(({ veil }) => veil);
    keepingScroll(veiled, (comment) => {
      this.#veiled.add(comment);
      if (comment.verdict?.hide) {
        comment.showVeiled(comment.state === 'revealed' ? 'revealed' : 'hidden', style);
      } else if (comment.veil?.hasFocus) {
        comment.showVeiled('shown', style);
      } else {
        comment.showBare('shown');
        this.#veiled.delete(comment);
      }
    });
    for (const comment of comments) if (!comment.veil) comment.showBare('shown');
    this.#around.countsChanged();
  }

  #actionsFor(comment: PageComment): VeilActions {
    return {
      reveal: (revealed) =>
        comment.showVeiled(revealed ? 'revealed' : 'hidden', this.#around.veilStyle()),
      correct: (hide) => this.#around.correct(comment, hide),
    };
  }

  #watchForScreen(comments: PageComment[]): void {
    this.#screen ??= new IntersectionObserver(
      (entries) => {
        const near = entries.filter(({ isIntersecting }) => isIntersecting);
        this.#judge.hurry(near.flatMap(({ target }) => this.get(target) ?? []));
      },
      { rootMargin: '50% 0px' },
    );
    for (const comment of comments) {
      if (this.#judge.isWaiting(comment)) this.#screen.observe(comment.element);
    }
  }
}
