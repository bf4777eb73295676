// The reader's "this was fine" and "hide comments like this", however they are given.
import type { PageComment } from '../comment.ts';
import type { Comments } from '../comments.ts';
import { MARKED, parentOf, WIDGET } from '../dom.ts';
import { MarkButton } from './mark-button.ts';
import { showNotice } from './notice.ts';
import { cardOf } from './read.ts';
import { elementAt, innermost, lineage, onTrusted } from './targets.ts';

type Store = (comment: PageComment, text: string, hide: boolean) => Promise<void>;

export class Corrections {
  readonly #comments: Comments;
  readonly #privateWindow: boolean;
  readonly #store: Store;
  #menuTarget: Element | null = null;
  #pointer: MouseEvent | undefined;

  constructor(comments: Comments, privateWindow: boolean, store: Store) {
    this.#comments = comments;
    this.#privateWindow = privateWindow;
    this.#store = store;
    const options = { capture: true, passive: true };
    const button = new MarkButton(comments, (comment) => this.mark(comment, true));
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
    if (at === 'focus' && focused?.localName === 'iframe') return;
    const selection = getSelection();
    const selected = selection?.type === 'Range' && selection.anchorNode;
    const targets =
      at === 'menu'
        ? [this.#menuTarget]
        : [selected && parentOf(selected), focused, this.#pointer && elementAt(this.#pointer)];
    const comment = targets.map((target) => target && this.#around(target)).find(Boolean);
    if (comment) this.mark(comment, hide);
    else showNotice('noCommentHere');
  }

  mark(comment: PageComment, hide: boolean): void {
    const { text } = comment;
    if (!text) return;
    const store = () => this.#store(comment, text, hide).catch(() => showNotice('notSaved'));
    if (this.#privateWindow) showNotice('privateWindow', { confirm: store });
    else void store();
  }

  /** The comment whose text, veil, author line or buttons hold `target`. */
  #around(target: Element): PageComment | undefined {
    const outwards = [...lineage(target)];
    for (const at of outwards) {
      if (at.hasAttribute(WIDGET)) return this.#comments.get(at.nextElementSibling);
      const comment = this.#comments.get(at) ?? this.#comments.get(at.querySelector(MARKED));
      if (comment && outwards.includes(cardOf(comment.element, comment.rule))) return comment;
    }
    return undefined;
  }
}
