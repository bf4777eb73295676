// Tells what changed in a frame and its shadow roots, before the change is painted.
import { EDITOR, isElement, MARKED, type Scope, STATE, WIDGET } from './dom.ts';

/** Past this many changes, one look at the whole tree is cheaper than one at each. */
const MAX_SUBTREES = 40;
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
  added: Set<Scope>;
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
    const elements = document.getElementsByTagName('*');
    let seen = 0;
    const look = () => {
      if (this.#observing || this.#signal.aborted) return;
      if (document.readyState === 'loading') requestAnimationFrame(look);
      else this.observeDocument();
      if (seen === elements.length) return;
      seen = elements.length;
      this.#onChange({ ...noChanges(), added: new Set([document]) });
    };
    document.addEventListener('readystatechange', look, { once: true });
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
  return { added: new Set(), edited: new Set(), restated: new Set(), rearranged: false };
}

function summarise(records: MutationRecord[]): Changes {
  const changes = noChanges();
  const parents = new Map<Node, MutationRecord[]>();
  for (const record of records) {
    const { target, attributeName } = record;
    if (attributeName === STATE) changes.restated.add(target as Element);
    else parents.get(target)?.push(record) ?? parents.set(target, [record]);
  }
  const many = records.length - changes.restated.size > MAX_SUBTREES;
  for (const [parent, own] of parents) {
    const element = isElement(parent) ? parent : parent.parentElement;
    const comment = element?.closest(MARKED);
    if (comment) changes.edited.add(comment);
    if (own.every(({ type }) => type !== 'childList') || element?.closest(EDITOR)) continue;
    changes.rearranged = true;
    for (const node of addedElements(own)) {
      changes.added.add(many ? (parent as Scope) : node);
      if (many) break;
    }
  }
  if (changes.added.size > MAX_SUBTREES) {
    changes.added = new Set([...changes.added].map((scope) => scope.getRootNode() as Scope));
  }
  return changes;
}

function* addedElements(records: MutationRecord[]): Generator<Element> {
  for (const { addedNodes } of records) {
    for (const node of addedNodes) {
      if (isElement(node) && node.isConnected && !node.hasAttribute(WIDGET)) yield node;
    }
  }
}
