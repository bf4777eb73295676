// Tells what changed in a frame and its shadow roots, before the change is painted.
import { countElements, EDITOR, isElement, MARKED, type Scope, STATE, WIDGET } from './dom.ts';
import { inSpareTime } from './slices.ts';

/** Past this many new children, one look at their parent can be cheaper than one at each. */
const MANY_CHILDREN = 40;
/** This many rounds within one task mean that the page answers each of our changes with its own. */
const MAX_ROUNDS = 60;
const LONGEST_TRUCE_MS = 30_000;

const OBSERVED: MutationObserverInit = {
  childList: true,
  characterData: true,
  subtree: true,
  attributeFilter: [STATE, 'contenteditable'],
};

export interface Changes {
  /** The tops of what is new. */
  added: Scope[];
  /** Comments whose content changed. */
  edited: Set<Element>;
  /** Elements whose state attribute was written, by us or by the page. */
  restated: Set<Element>;
  /** Whether elements came, went or moved. */
  rearranged: boolean;
}

export class Watch {
  readonly #observer = new MutationObserver((records) => this.#receive(records));
  readonly #onChange: (changes: Changes) => void;
  readonly #signal: AbortSignal;
  #observing = false;
  #backlog: MutationRecord[][] = [];
  #rounds = 0;
  #truceMs = 0;

  constructor(onChange: (changes: Changes) => void, signal: AbortSignal) {
    this.#onChange = onChange;
    this.#signal = signal;
    signal.addEventListener('abort', () => this.#observer.disconnect());
  }

  /**
   * A record for each node that the parser adds would slow every page down. So until a page has
   * loaded or shown a comment, it gets one look before each paint instead.
   */
  start(): void {
    let seen = 0;
    const look = () => {
      if (this.#observing || this.#signal.aborted) return;
      if (document.readyState === 'loading') requestAnimationFrame(look);
      else this.observeDocument();
      if (!document.body || seen === countElements(document)) return;
      seen = countElements(document);
      this.#onChange({ ...noChanges(), added: [document] });
    };
    // A frame that is out of sight gets no animation frames.
    document.addEventListener('readystatechange', () => inSpareTime(look, 0), { once: true });
    look();
  }

  observeDocument(): void {
    if (!this.#observing) this.observe(document);
    this.#observing = true;
  }

  observe(root: Document | ShadowRoot): void {
    if (!this.#signal.aborted) this.#observer.observe(root, OBSERVED);
  }

  #receive(records: MutationRecord[]): void {
    this.#backlog.push(records);
    if (this.#rounds === 0) setTimeout(() => this.#endTask());
    if (++this.#rounds <= MAX_ROUNDS) this.#deliver();
  }

  /** Each fight doubles the pause before we look again, and each quiet task halves it. */
  #endTask(): void {
    if (this.#rounds <= MAX_ROUNDS) {
      this.#rounds = 0;
      this.#truceMs /= 2;
      return;
    }
    setTimeout(() => {
      this.#rounds = 0;
      if (!this.#signal.aborted) this.#deliver();
    }, this.#truceMs);
    this.#truceMs = Math.min(LONGEST_TRUCE_MS, this.#truceMs * 4 + 50);
  }

  #deliver(): void {
    const records = this.#backlog.flat();
    this.#backlog = [];
    this.#onChange(summarise(records));
  }
}

function noChanges(): Changes {
  return { added: [], edited: new Set(), restated: new Set(), rearranged: false };
}

function summarise(records: MutationRecord[]): Changes {
  const changes = noChanges();
  const fresh = new Set<Node>();
  /** The new children of each changed node that was there before. */
  const parents = new Map<Node, Element[]>();
  for (const record of records) {
    const { target, type } = record;
    if (record.attributeName === STATE) {
      changes.restated.add(target as Element);
      continue;
    }
    const children = parents.get(target) ?? [];
    if (!fresh.has(target)) parents.set(target, children);
    if (type !== 'childList') continue;
    changes.rearranged = true;
    for (const node of record.addedNodes) {
      if (!isElement(node) || node.hasAttribute(WIDGET)) continue;
      fresh.add(node);
      children.push(node);
    }
  }
  for (const [parent, children] of parents) {
    const element = isElement(parent) ? parent : parent.parentElement;
    const comment = element?.closest(MARKED);
    if (comment) changes.edited.add(comment);
    if (children.length === 0 || !parent.isConnected || element?.closest(EDITOR)) continue;
    const mostAreNew =
      children.length > MANY_CHILDREN && 2 * children.length > (parent as Scope).childElementCount;
    for (const scope of mostAreNew ? [parent as Scope] : children) changes.added.push(scope);
  }
  return changes;
}
