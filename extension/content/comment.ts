import type { VeilStyle, Verdict } from '../protocol.ts';
import { STATE } from './dom.ts';
import type { Rule } from './rules.ts';
import { Veil, type VeilActions } from './veil/veil.ts';

export type State = 'pending' | 'shown' | 'hidden' | 'revealed';

/** A page that undoes our change more often than this, without a calm in between, has its way. */
const MAX_REPAIRS = 8;
const CALM_MS = 5000;

/** One comment in the page, and all that we have done to it. */
export class PageComment {
  state: State = 'pending';
  /** As last read. A page may put another comment into the same element at any time. */
  text: string | null = null;
  verdict: Verdict | null = null;
  veil: Veil | null = null;
  #madeInert = false;
  #repairs = 0;
  #lastRepair = 0;

  constructor(
    readonly element: Element,
    readonly rule: Rule,
  ) {}

  /** For the states that need no veil. */
  showBare(state: 'pending' | 'shown'): void {
    this.veil?.host.remove();
    this.veil = null;
    this.state = state;
    this.#write();
  }

  /** Reads the page's styles, so call it for a whole batch before changing anything. */
  prepareVeil(actions: (comment: PageComment) => VeilActions): void {
    this.veil ??= new Veil(this.element, actions(this));
  }

  /** A `shown` comment keeps its veil's line after a correction, as the focus is in it. */
  showVeiled(state: Exclude<State, 'pending'>, style: VeilStyle): void {
    this.state = state;
    this.veil?.update(state, this.verdict?.reason ?? null, style);
    this.#write();
  }

  /** Puts back what the page has removed or moved. */
  repair(): void {
    const intact =
      this.element.getAttribute(STATE) === this.state &&
      (!this.veil || this.veil.host.nextElementSibling === this.element);
    if (intact) return;
    const now = performance.now();
    this.#repairs = now - this.#lastRepair > CALM_MS ? 1 : this.#repairs + 1;
    this.#lastRepair = now;
    if (this.#repairs <= MAX_REPAIRS) this.#write();
  }

  /** Leaves the element as it was found. */
  clear(): void {
    this.veil?.host.remove();
    this.#setInert(false);
    this.element.removeAttribute(STATE);
  }

  #write(): void {
    const { element, veil, state } = this;
    if (element.getAttribute(STATE) !== state) element.setAttribute(STATE, state);
    if (veil && veil.host.nextElementSibling !== element) element.before(veil.host);
    this.#setInert(state === 'hidden' && !!veil?.showsText);
  }

  /** Blurred and dimmed text is still drawn, so only `inert` keeps it from screen readers. */
  #setInert(inert: boolean): void {
    if (inert === this.#madeInert || (inert && this.element.hasAttribute('inert'))) return;
    this.element.toggleAttribute('inert', inert);
    this.#madeInert = inert;
  }
}
