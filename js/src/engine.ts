// One filter inside the core, and all that it takes to rebuild it if the instance is lost.
import { CoreFilter } from '../wasm/core.js';
import { SoftpedalError } from './errors.js';
import { generation, guarded } from './runtime.js';

type Call<Result> = (core: CoreFilter) => Result;

/** Past this many changes, a fresh copy of the profile replaces the journal. */
const JOURNAL_LENGTH = 1000;

export class Engine {
  readonly #languages: () => string[];
  #core: CoreFilter | undefined;
  #generation = generation();
  #disposed = false;
  /** The changes that lead from an empty filter to the present profile. */
  #journal: Call<unknown>[] = [];

  /** `languages` gives those for which a pack can be had. */
  constructor(languages: () => string[]) {
    this.#languages = languages;
  }

  /** Makes a call that leaves the profile as it is. */
  call<Result>(call: Call<Result>): Result {
    if (this.#disposed) throw new SoftpedalError('disposed', 'this filter has been disposed of');
    return guarded(() => call(this.#liveCore()));
  }

  /** Makes a call that changes the profile. */
  change<Result>(change: Call<Result>): Result {
    if (this.#journal.length >= JOURNAL_LENGTH) {
      const profile = this.call((core) => core.exportProfile());
      this.#journal = [(core) => core.importProfile(new TextEncoder().encode(profile))];
    }
    const result = this.call(change);
    this.#journal.push(change);
    return result;
  }

  /** Makes a call that replaces the whole profile. */
  replace(change: Call<void>): void {
    this.call(change);
    this.#journal = [change];
  }

  dispose(): void {
    if (this.#generation === generation()) guarded(() => this.#core?.free());
    this.#core = undefined;
    this.#journal = [];
    this.#disposed = true;
  }

  /** After a restart the profile is back at once, and the packs load again as they are needed. */
  #liveCore(): CoreFilter {
    if (this.#core && this.#generation === generation()) return this.#core;
    const core = new CoreFilter(this.#languages());
    for (const change of this.#journal) change(core);
    this.#core = core;
    this.#generation = generation();
    return core;
  }
}
