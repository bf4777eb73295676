// All veils of a frame, kept in step with the verdicts and with the page.
import type { VeilStyle } from '../../protocol.ts';
import type { PageComment } from '../comment.ts';
import { keepingScroll } from './scroll.ts';
import { Veil } from './veil.ts';

export class Veils {
  style: VeilStyle;
  readonly #byComment = new Map<PageComment, Veil>();
  readonly #correct: (comment: PageComment, hide: boolean) => void;

  constructor(style: VeilStyle, correct: (comment: PageComment, hide: boolean) => void) {
    this.style = style;
    this.#correct = correct;
  }

  /** Shows or veils each comment as its verdict says. */
  follow(comments: PageComment[]): void {
    // A new veil reads the page's styles, which is cheap only before anything is changed.
    for (const comment of comments) {
      if (comment.verdict?.hide && !this.#byComment.has(comment)) this.#create(comment);
    }
    const veiled = comments.filter((comment) => this.#byComment.has(comment));
    keepingScroll(veiled, (comment) => {
      const veil = this.#byComment.get(comment);
      if (!comment.verdict?.hide) comment.state = 'shown';
      else if (comment.state !== 'revealed') comment.state = 'hidden';
      // After "this was fine" the line stays, as the keyboard's focus is in it.
      if (comment.state === 'shown' && !veil?.hasFocus) this.remove(comment);
      else veil?.update(this.style);
    });
    for (const comment of comments) if (!comment.verdict?.hide) comment.state = 'shown';
  }

  reveal(comment: PageComment, revealed: boolean): void {
    if (!comment.verdict?.hide) return;
    comment.state = revealed ? 'revealed' : 'hidden';
    this.#byComment.get(comment)?.update(this.style);
  }

  /** Reveals all hidden comments, or veils them again if all are revealed. */
  toggleAll(): void {
    const veiled = [...this.#byComment.keys()];
    const revealed = veiled.some(({ state }) => state === 'hidden');
    keepingScroll(veiled, (comment) => this.reveal(comment, revealed));
  }

  remove(comment: PageComment): void {
    this.#byComment.get(comment)?.remove();
    this.#byComment.delete(comment);
  }

  /** Veils stand beside the page's elements, so they must follow when those move or go. */
  repair(onGone: (comment: PageComment) => void): void {
    for (const [comment, veil] of this.#byComment) {
      if (!comment.element.isConnected) onGone(comment);
      else if (!veil.isInPlace && comment.mayRepair()) veil.update(this.style);
    }
  }

  #create(comment: PageComment): void {
    const veil = new Veil(comment, {
      reveal: (revealed) => this.reveal(comment, revealed),
      correct: (hide) => this.#correct(comment, hide),
    });
    this.#byComment.set(comment, veil);
  }
}
