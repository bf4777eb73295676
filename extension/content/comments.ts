// The comments of one frame. Each is held back from the moment that it is found.
import type { FrameReport } from '../protocol.ts';
import { PATIENCE_MS, PageComment } from './comment.ts';
import { EDITOR, STATE, WIDGET } from './dom.ts';
import { follows, type Rule } from './rules.ts';

/** What decides on the comments. It is loaded only once a frame has any. */
export interface Reviewer {
  review(comments: PageComment[]): void;
  /** Their content has changed, though perhaps not their text. */
  reread(comments: PageComment[]): void;
  forget(comment: PageComment): void;
  /** The page has added, removed or moved elements. */
  rearranged(): void;
}

export class Comments {
  readonly #byElement = new Map<Element, PageComment>();
  readonly #loadReviewer: () => Promise<unknown>;
  readonly #countsChanged: () => void;
  #reviewer: Reviewer | undefined;
  /** Why the last verdicts did not come in time. */
  #trouble: FrameReport['trouble'];
  #firstWait: ReturnType<typeof setTimeout> | undefined;

  /** `loadReviewer` leads to a call of `handTo`. */
  constructor(loadReviewer: () => Promise<unknown>, countsChanged: () => void) {
    this.#loadReviewer = loadReviewer;
    this.#countsChanged = countsChanged;
  }

  get all(): PageComment[] {
    return [...this.#byElement.values()];
  }

  get count(): number {
    return this.#byElement.size;
  }

  get(element: Element | null): PageComment | undefined {
    return element ? this.#byElement.get(element) : undefined;
  }

  handTo(reviewer: Reviewer): void {
    this.#reviewer = reviewer;
    reviewer.review(this.all);
  }

  add(elements: Element[], rule: Rule): void {
    const added: PageComment[] = [];
    for (const element of elements) {
      if (this.get(element) || !element.isConnected || isEdited(element)) continue;
      this.cleanStray(element);
      const comment = new PageComment(element, rule);
      this.#byElement.set(element, comment);
      this.holdBack(comment);
      added.push(comment);
    }
    if (added.length === 0) return;
    if (this.#reviewer) this.#reviewer.review(added);
    else {
      this.#firstWait ??= setTimeout(() => {
        if (this.all.some(({ state }) => state === 'pending')) this.giveUp('slow');
      }, PATIENCE_MS);
      this.#loadReviewer().catch(() => this.giveUp('failed'));
    }
  }

  /** While the core does not answer, nothing new is held back. */
  holdBack(comment: PageComment): void {
    comment.text = null;
    comment.verdict = null;
    comment.state = this.#trouble === 'slow' ? 'shown' : 'pending';
  }

  /** A copy that the page made of a comment, or what an earlier version of us left behind. */
  cleanStray(element: Element): void {
    if (!element.hasAttribute(STATE)) return;
    const veil = element.previousElementSibling;
    if (element.getAttribute(STATE) === 'hidden') element.removeAttribute('inert');
    if (veil?.hasAttribute(WIDGET)) veil.remove();
    element.removeAttribute(STATE);
  }

  drop(comment: PageComment): void {
    this.#reviewer?.forget(comment);
    this.#byElement.delete(comment.element);
    comment.element.removeAttribute(STATE);
    this.#countsChanged();
  }

  edited(elements: Iterable<Element>): void {
    const comments = [...elements].flatMap((element) => this.get(element) ?? []);
    for (const comment of comments) {
      const { element, rule } = comment;
      if (!follows(element, rule) || isEdited(element)) this.drop(comment);
    }
    this.#reviewer?.reread(comments.filter(({ element }) => this.get(element)));
  }

  rearranged(): void {
    this.#reviewer?.rearranged();
  }

  /** Verdicts are in. Only those that came from the core show that it works. */
  judged(byCore: boolean): void {
    this.#countsChanged();
    if (!byCore) return;
    clearTimeout(this.#firstWait);
    this.#trouble = undefined;
  }

  /** Shows every comment that still waits. A late verdict still counts. */
  giveUp(trouble: FrameReport['trouble']): void {
    clearTimeout(this.#firstWait);
    this.#trouble = trouble;
    for (const comment of this.all) if (comment.state === 'pending') comment.state = 'shown';
    this.#countsChanged();
  }

  report(): FrameReport {
    const present = this.all.filter(({ element, text }) => element.isConnected && text !== '');
    const unjudged = present.some(({ verdict, state }) => !verdict && state === 'shown');
    return {
      found: present.length,
      hidden: present.filter(({ verdict }) => verdict?.hide).length,
      unsupported: present.filter(({ verdict }) => verdict?.unsupported).length,
      ...(unjudged && { trouble: this.#trouble ?? 'failed' }),
    };
  }
}

const isEdited = (element: Element) => document.designMode === 'on' || !!element.closest(EDITOR);
