import type { VeilStyle } from '../../protocol.ts';
import type { PageComment } from '../comment.ts';
import { MARKED, parentOf, WIDGET } from '../dom.ts';
import { createButton, createWidget, message } from './widget.ts';

export interface VeilActions {
  reveal(revealed: boolean): void;
  correct(hide: boolean): void;
}

/** The line that stands before a hidden comment's text. */
export class Veil {
  readonly #comment: PageComment;
  readonly #widget = createWidget('veil');
  readonly #label = document.createElement('span');
  readonly #toggle: HTMLButtonElement;
  readonly #correct: HTMLButtonElement;
  #madeInert = false;

  constructor(comment: PageComment, actions: VeilActions) {
    const { host, box } = this.#widget;
    const { element } = comment;
    this.#comment = comment;
    this.#label.id = 'label';
    this.#toggle = createButton('veilShow', () => actions.reveal(comment.state === 'hidden'));
    this.#toggle.setAttribute('aria-describedby', 'label');
    this.#correct = createButton('veilFine', () => actions.correct(comment.state === 'shown'));
    box.append(this.#label, this.#correct, this.#toggle);
    box.style.color = ownColour(element);
    if (element.slot) host.slot = element.slot;
    if (element.localName === 'li') host.role = 'listitem';
  }

  get hasFocus(): boolean {
    return this.#widget.root.activeElement !== null;
  }

  get isInPlace(): boolean {
    return this.#widget.host.nextElementSibling === this.#comment.element;
  }

  update(style: VeilStyle): void {
    const { element, state } = this.#comment;
    const { host, root } = this.#widget;
    const focused = root.activeElement as HTMLElement | null;
    // Blurring a text element would also blur the replies that some pages put inside it.
    const drawn = style !== 'collapse' && !element.querySelector(MARKED);
    host.setAttribute(WIDGET, drawn ? style : 'veil');
    if (!this.isInPlace) element.before(host);
    this.#setInert(drawn && state === 'hidden');
    this.#writeLine();
    if (focused?.hidden) (state === 'shown' ? this.#correct : this.#toggle).focus();
  }

  remove(): void {
    this.#widget.host.remove();
    this.#setInert(false);
  }

  #writeLine(): void {
    const { state, verdict } = this.#comment;
    // A revealed comment has two buttons, which leave room for the reason alone.
    const why = [state === 'hidden' && message('veilHidden'), verdict?.reason]
      .filter(Boolean)
      .join(' · ');
    this.#label.dataset.text = state === 'shown' ? message('veilSaved') : why;
    // A narrow veil cuts the line short.
    this.#label.title = this.#label.dataset.text;
    this.#toggle.textContent = message(state === 'hidden' ? 'veilShow' : 'veilHideAgain');
    this.#toggle.hidden = state === 'shown';
    this.#correct.textContent = message(state === 'shown' ? 'hideLikeThis' : 'veilFine');
    this.#correct.hidden = state === 'hidden';
  }

  /** Blurred and dimmed text is still drawn, so only `inert` keeps it from screen readers. */
  #setInert(inert: boolean): void {
    const { element } = this.#comment;
    if (inert === this.#madeInert || (inert && element.hasAttribute('inert'))) return;
    element.toggleAttribute('inert', inert);
    this.#madeInert = inert;
  }
}

/** The veil inherits its colour, and so follows the page's theme, unless the text has its own. */
function ownColour(text: Element): string {
  const { color } = getComputedStyle(text);
  return color === getComputedStyle(parentOf(text) ?? text).color ? '' : color;
}
