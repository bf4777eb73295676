import type { VeilStyle } from '../../protocol.ts';
import { MARKED, parentOf, WIDGET } from '../dom.ts';
import { createButton, createWidget, message } from './widget.ts';

export interface VeilActions {
  reveal(revealed: boolean): void;
  correct(hide: boolean): void;
}

type VeiledState = 'hidden' | 'revealed' | 'shown';

/** Needed after the extension is gone, when they can no longer be looked up. */
const KEPT_MESSAGES = [
  'veilShow',
  'veilHideAgain',
  'veilRevealed',
  'veilFine',
  'notSaved',
] as const;

/** The line that stands before a hidden comment's text. */
export class Veil {
  readonly host: HTMLElement;
  /** Whether the text is drawn, blurred or dimmed, while it is hidden. */
  showsText = false;
  readonly #text: Element;
  readonly #root: ShadowRoot;
  readonly #label = document.createElement('span');
  readonly #toggle: HTMLButtonElement;
  readonly #correct: HTMLButtonElement;
  #state: VeiledState = 'hidden';

  constructor(text: Element, actions: VeilActions) {
    const { host, root, box } = createWidget('veil');
    this.host = host;
    this.#root = root;
    this.#text = text;
    KEPT_MESSAGES.forEach(message);
    this.#label.className = 'label';
    this.#label.id = 'label';
    this.#toggle = createButton('veilShow', () => actions.reveal(this.#state === 'hidden'));
    this.#toggle.setAttribute('aria-describedby', 'label');
    this.#correct = createButton('veilFine', () => actions.correct(this.#state === 'shown'));
    box.append(this.#label, this.#correct, this.#toggle);
    box.style.color = ownColour(text);
    if (text.slot) host.slot = text.slot;
    if (text.localName === 'li') host.role = 'listitem';
  }

  get hasFocus(): boolean {
    return this.#root.activeElement !== null;
  }

  update(state: VeiledState, reason: string | null, style: VeilStyle): void {
    const hadFocus = this.hasFocus;
    this.#state = state;
    // Blurring a text element would also blur the replies that some pages put inside it.
    this.showsText = style !== 'collapse' && !this.#text.querySelector(MARKED);
    this.host.setAttribute(WIDGET, this.showsText ? style : 'veil');
    const heading = message(state === 'hidden' ? 'veilHidden' : 'veilRevealed');
    const why = reason ? `${heading} · ${reason}` : heading;
    this.#label.dataset.text = state === 'shown' ? message('veilSaved') : why;
    this.#toggle.textContent = message(state === 'hidden' ? 'veilShow' : 'veilHideAgain');
    this.#toggle.hidden = state === 'shown';
    this.#correct.textContent = message(state === 'shown' ? 'hideLikeThis' : 'veilFine');
    this.#correct.hidden = state === 'hidden';
    const focused = this.#root.activeElement as HTMLElement | null;
    if (hadFocus && focused?.hidden !== false) {
      (state === 'shown' ? this.#correct : this.#toggle).focus({ preventScroll: true });
    }
  }
}

/** The veil inherits its colour, and so follows the page's theme, unless the text has its own. */
function ownColour(text: Element): string {
  const { color } = getComputedStyle(text);
  return color === getComputedStyle(parentOf(text) ?? text).color ? '' : color;
}
