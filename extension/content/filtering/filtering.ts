// Takes a frame's comments from being held back to being shown or veiled.
import { askBackground, type Comment, type PageState, type Verdict } from '../../protocol.ts';
import type { PageComment } from '../comment.ts';
import type { Comments, Reviewer } from '../comments.ts';
import { Corrections } from './corrections.ts';
import { Judge } from './judge.ts';
import { pointAtComment, stopPointing } from './pointing.ts';
import { readAuthor, readerName, readText } from './read.ts';
import { Veils } from './veils.ts';

/** Past this many at once, changed comments are read later and wait unseen until then. */
const MAX_READ_AT_ONCE = 200;
/** The pause for a comment that the page rewrites whenever it is hidden. */
const RESTLESS_MS = 1000;

export class Filtering implements Reviewer {
  readonly #comments: Comments;
  readonly #judge: Judge<PageComment>;
  readonly #veils: Veils;
  readonly #corrections: Corrections;
  readonly #screen = new IntersectionObserver((entries) => this.#hurryVisible(entries), {
    rootMargin: '50% 0px',
  });

  constructor(comments: Comments, state: PageState) {
    this.#comments = comments;
    this.#veils = new Veils(state.veil, (comment, hide) => this.#corrections.mark(comment, hide));
    this.#corrections = new Corrections(comments, state.privateWindow, (comment, text, hide) =>
      this.#correct(comment, text, hide),
    );
    this.#judge = new Judge({
      read: (batch) => this.#read(batch),
      decide: (batch, urgent) =>
        askBackground('decide', { comments: batch, urgent, pageLanguage: pageLanguage() }),
      apply: (verdicts, byCore) => this.#apply(verdicts, byCore),
      postponed: (batch) => setTimeout(() => this.#watchForScreen(batch)),
      giveUp: (trouble) => comments.giveUp(trouble),
    });
    comments.handTo(this);
  }

  review(comments: PageComment[]): void {
    this.#judge.add(comments);
  }

  reread(comments: PageComment[]): void {
    const changed = comments.filter(
      ({ element, rule, text }, index) =>
        text !== null && (index >= MAX_READ_AT_ONCE || readText(element, rule) !== text),
    );
    const restless = changed.filter((comment) => comment.verdict?.hide && !comment.mayRepair());
    for (const comment of changed) {
      this.forget(comment);
      this.#comments.holdBack(comment);
    }
    this.review(changed.filter((comment) => !restless.includes(comment)));
    for (const comment of restless) {
      setTimeout(
        () => this.#comments.get(comment.element) === comment && this.review([comment]),
        RESTLESS_MS,
      );
    }
  }

  forget(comment: PageComment): void {
    this.#veils.remove(comment);
    this.#judge.remove(comment);
    this.#screen.unobserve(comment.element);
  }

  rearranged(): void {
    this.#veils.repair((gone) => this.#comments.drop(gone));
  }

  /** Each comment stays as it is until its new verdict comes. */
  profileChanged(state: PageState): void {
    stopPointing();
    this.#veils.style = state.veil;
    this.#judge.forget();
    this.review(this.#comments.all);
  }

  toggleAll(): void {
    this.#veils.toggleAll();
  }

  markAt(at: 'menu' | 'focus', hide: boolean): void {
    this.#corrections.markAt(at, hide);
  }

  startPointing(): void {
    pointAtComment((selector) => askBackground('teach', { selector }));
  }

  #read(comments: PageComment[]): (Comment | null)[] {
    const readers = new Map<PageComment['rule'], string | null>();
    return comments.map((comment) => {
      const { element, rule } = comment;
      if (!readers.has(rule)) readers.set(rule, readerName(element, rule));
      const { author, own } = readAuthor(element, rule, readers.get(rule) ?? null);
      comment.text = readText(element, rule);
      this.#screen.unobserve(element);
      return comment.text && !own ? { text: comment.text, author } : null;
    });
  }

  #apply(verdicts: Map<PageComment, Verdict>, byCore: boolean): void {
    for (const [comment, verdict] of verdicts) comment.verdict = verdict;
    this.#veils.follow([...verdicts.keys()]);
    this.#comments.judged(byCore);
  }

  async #correct(comment: PageComment, text: string, hide: boolean): Promise<void> {
    await askBackground('correct', { text, hide, pageLanguage: pageLanguage() });
    // The changed profile brings the new verdict, which alone would not undo a reveal.
    if (hide && comment.text === text) this.#veils.reveal(comment, false);
  }

  #watchForScreen(comments: PageComment[]): void {
    for (const comment of comments) {
      if (this.#judge.isWaiting(comment)) this.#screen.observe(comment.element);
    }
  }

  #hurryVisible(entries: IntersectionObserverEntry[]): void {
    const near = entries.filter(({ isIntersecting }) => isIntersecting);
    this.#judge.hurry(near.flatMap(({ target }) => this.#comments.get(target) ?? []));
  }
}

const pageLanguage = () => document.documentElement.lang || null;
