// Gets verdicts from the background: in batches, what is on screen first, and never too late.
import type { Comment, FrameReport, Verdict } from '../../protocol.ts';
import { PATIENCE_MS } from '../comment.ts';

const BATCH_COMMENTS = 64;
const REMEMBERED = 2000;

const SHOW: Verdict = { hide: false, reason: null, unsupported: false };

/** `Case` is whatever the caller wants a verdict on. */
export interface Client<Case> {
  /** `null` where there is nothing to judge. */
  read(cases: Case[]): (Comment | null)[];
  decide(comments: Comment[], urgent: boolean): Promise<Verdict[]>;
  apply(verdicts: Map<Case, Verdict>, byCore: boolean): void;
  /** These cases are not in the first batch; `hurry` moves them up. */
  postponed(cases: Case[]): void;
  /** The core is slow or has failed, so that nothing may stay pending. */
  giveUp(trouble: FrameReport['trouble']): void;
}

export class Judge<Case> {
  readonly #client: Client<Case>;
  readonly #waiting = new Set<Case>();
  /** The batch whose reply counts for a case. A reply to any earlier one is stale. */
  readonly #asked = new Map<Case, object>();
  /** Lets a list that builds its rows anew show them without a blink. */
  #remembered = new Map<string, Verdict>();
  #busy = false;

  constructor(client: Client<Case>) {
    this.#client = client;
  }

  /** Also for a case that is under way: the reply to the earlier question is then dropped. */
  add(cases: Case[]): void {
    for (const item of cases) {
      this.#asked.delete(item);
      this.#waiting.add(item);
    }
    // A few new comments need not wait for a backlog, nor for a look at where they are.
    if (cases.length <= BATCH_COMMENTS) this.hurry(cases);
    else this.#client.postponed(cases);
    void this.#workOff();
  }

  remove(item: Case): void {
    this.#asked.delete(item);
    this.#waiting.delete(item);
  }

  isWaiting(item: Case): boolean {
    return this.#waiting.has(item);
  }

  /** For a changed profile. Replies on their way are not remembered either. */
  forget(): void {
    this.#remembered = new Map();
  }

  hurry(cases: Case[]): void {
    const due = cases.filter((item) => this.isWaiting(item));
    for (let at = 0; at < due.length; at += BATCH_COMMENTS) {
      void this.#judge(due.slice(at, at + BATCH_COMMENTS), true);
    }
  }

  async #workOff(): Promise<void> {
    if (this.#busy) return;
    this.#busy = true;
    while (this.#waiting.size > 0) {
      const batch: Case[] = [];
      for (const item of this.#waiting) if (batch.push(item) === BATCH_COMMENTS) break;
      const asked = await this.#judge(batch, false);
      if (!asked) await new Promise((resolve) => setTimeout(resolve));
    }
    this.#busy = false;
  }

  /** Resolves to whether the background had to be asked. */
  async #judge(batch: Case[], urgent: boolean): Promise<boolean> {
    const remembered = this.#remembered;
    const known = new Map<Case, Verdict>();
    const open = new Map<Case, Comment>();
    this.#client.read(batch).forEach((comment, index) => {
      const item = batch[index] as Case;
      const verdict = comment ? remembered.get(keyOf(comment)) : SHOW;
      this.#waiting.delete(item);
      if (verdict) known.set(item, verdict);
      else if (comment) open.set(item, comment);
    });
    if (known.size > 0) this.#client.apply(known, false);
    if (open.size > 0) await this.#ask(open, urgent, remembered);
    return open.size > 0;
  }

  async #ask(open: Map<Case, Comment>, urgent: boolean, remembered: Map<string, Verdict>) {
    for (const item of open.keys()) this.#asked.set(item, open);
    const patience = setTimeout(() => this.#client.giveUp('slow'), PATIENCE_MS);
    const replies = await this.#client.decide([...open.values()], urgent).catch(() => null);
    clearTimeout(patience);
    const verdicts = new Map<Case, Verdict>();
    [...open].forEach(([item, comment], index) => {
      const verdict = replies?.[index];
      if (verdict) remembered.set(keyOf(comment), verdict);
      if (this.#asked.get(item) !== open) return;
      this.#asked.delete(item);
      if (verdict) verdicts.set(item, verdict);
    });
    for (const oldest of remembered.keys()) {
      if (remembered.size <= REMEMBERED) break;
      remembered.delete(oldest);
    }
    if (!replies) return this.#client.giveUp('failed');
    this.#client.apply(verdicts, true);
  }
}

const keyOf = ({ author, text }: Comment) => `${author}\n${text}`;
