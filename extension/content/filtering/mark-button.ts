import type { PageComment } from '../comment.ts';
import type { Comments } from '../comments.ts';
import { isOrphaned } from '../dom.ts';
import { elementAt, lineage } from './targets.ts';
import { createButton, createWidget } from './widget.ts';

const REST_MS = 350;

/** One small button for the whole frame, in the corner of the shown comment that the pointer rests on. */
export class MarkButton {
  readonly #comments: Comments;
  readonly #onPress: (comment: PageComment) => void;
  #shown: { comment: PageComment; host: HTMLElement } | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(comments: Comments, onPress: (comment: PageComment) => void) {
    this.#comments = comments;
    this.#onPress = onPress;
    addEventListener('scroll', () => this.#hide(), { capture: true, passive: true });
  }

  follow(pointer: MouseEvent): void {
    clearTimeout(this.#timer);
    if (pointer.buttons || isOrphaned()) return;
    this.#timer = setTimeout(() => this.#settle(pointer), REST_MS);
  }

  #settle(pointer: MouseEvent): void {
    const target = elementAt(pointer);
    if (target === this.#shown?.host) return;
    const comment = [...lineage(target)].map((at) => this.#comments.get(at)).find(Boolean);
    if (comment === this.#shown?.comment) return;
    this.#hide();
    if (comment?.state === 'shown' && comment.text) this.#show(comment);
  }

  #show(comment: PageComment): void {
    const { host, box } = createWidget('mark');
    const { right, bottom } = comment.element.getBoundingClientRect();
    const { text } = comment;
    box.style.left = `${Math.min(right, innerWidth - 20)}px`;
    box.style.top = `${Math.min(bottom, innerHeight - 4)}px`;
    box.append(
      createButton('hideLikeThis', () => {
        this.#hide();
        if (comment.text === text) this.#onPress(comment);
      }),
    );
    document.documentElement.append(host);
    this.#shown = { comment, host };
  }

  #hide(): void {
    clearTimeout(this.#timer);
    this.#shown?.host.remove();
    this.#shown = undefined;
  }
}
