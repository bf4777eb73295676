import type { Verdict } from '../protocol.ts';
import { STATE } from './dom.ts';
import type { Rule } from './rules.ts';

export type State = 'pending' | 'shown' | 'hidden' | 'revealed';

/** With the time to paint, a page shows within two seconds whatever the core does. */
export const PATIENCE_MS = 1700;

/** A page that undoes our change more often than this, without a calm in between, has its way. */
const MAX_REPAIRS = 8;
const CALM_MS = 5000;

/** One comment in the page. */
export class PageComment {
  /** As last read. A page may put another comment into the same element at any time. */
  text: string | null = null;
  verdict: Verdict | null = null;
  #state: State = 'pending';
  #repairs = 0;
  #lastRepair = 0;

  constructor(
    readonly element: Element,
    readonly rule: Rule,
  ) {}

  get state(): State {
    return this.#state;
  }

  set state(state: State) {
    this.#state = state;
    if (!this.#isIntact()) this.element.setAttribute(STATE, state);
  }

  /** Puts back the attribute, if the page has changed it. */
  repair(): void {
    if (!this.#isIntact() && this.mayRepair()) this.element.setAttribute(STATE, this.#state);
  }

  mayRepair(): boolean {
    const now = performance.now();
    this.#repairs = now - this.#lastRepair > CALM_MS ? 1 : this.#repairs + 1;
    this.#lastRepair = now;
    return this.#repairs <= MAX_REPAIRS;
  }

  #isIntact(): boolean {
    return this.element.getAttribute(STATE) === this.#state;
  }
}
