// The reader's "this was fine" and "hide comments like this", however they are given.
import type { PageComment } from './comment.ts';
import type { Comments } from './comments.ts';
import { elementAt, innermost, onTrusted, parentOf } from './dom.ts';
import { MarkButton } from './veil/mark-button.ts';
import { showNotice } from './veil/notice.ts';

export interface Store {
  isPrivateWindow(): boolean;
  store(text: string, hide: boolean): Promise<void>;
}

export class Corrections {
  readonly #comments: Comments;
  readonly #store: Store;
  #menuTarget: Element | null = null;
  #pointer: MouseEvent | undefined;

  constructor(comments: Comments, store: Store) {
    this.#comments = comments;
    this.#store = store;
  }

  listen(signal: AbortSignal): void {
    const options = { capture: true, passive: true, signal };
    const button = new MarkButton(this.#comments, (comment) => this.mark(comment, true), signal);
    const noteMenu = (event: MouseEvent) => {
      this.#menuTarget = elementAt(event);
    };
    const notePointer = (event: MouseEvent) => {
      this.#pointer = event;
      button.follow(event);
    };
    onTrusted(window, 'contextmenu', noteMenu, options);
    onTrusted(window, 'pointermove', notePointer, options);
  }

  /** A shortcut means the selected comment, else the focused one, else the one under the pointer. */
  markAt(at: 'menu' | 'focus', hide: boolean): void {
    const focused = innermost((root) => root.activeElement);
    if (at === 'focus' && (!document.hasFocus() || focused?.localName === 'iframe')) return;
    const selection = getSelection();
    const selected = selection?.type === 'Range' && selection.anchorNode;
    const targets =
      at === 'menu'
        ? [this.#menuTarget]
        : [selected && parentOf(selected), focused, this.#pointer && elementAt(this.#pointer)];
    const comment = targets.map((target) => this.#comments.around(target || null)).find(Boolean);
    if (comment) this.mark(comment, hide);
    else showNotice('noCommentHere');
  }

  mark(comment: PageComment, hide: boolean): void {
    const { text } = comment;
    if (!text) return;
    const store = () =>
      this.#store.store(text, hide).then(
        // The changed profile brings the new verdict, which alone would not undo a reveal.
        () => hide && comment.text === text && this.#comments.veilAgain(comment),
        () => showNotice('notSaved'),
      );
    if (this.#store.isPrivateWindow()) showNotice('privateWindow', { confirm: store });
    else void store();
  }
}
