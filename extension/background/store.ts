// The one filter of all tabs and frames, kept in step with the stored profile.
//
// - One write runs at a time, and changes that arrive meanwhile share the next one.
// - A change resolves only once it is stored, so the background may be stopped at any moment.
// - When a write fails its changes reject, and the filter goes back to the stored profile.
// - A stored profile that cannot be opened is never written over, unless the reader replaces it.
import { type Filter, SoftpedalError } from 'softpedal/bare';
import { RemoteError } from '../protocol.ts';
import { loadFilter, startCore } from './core.ts';
import { clear, read, type Stored, write } from './storage.ts';

/** A run of answers should cost one write of the cache, not one each. */
const CACHE_DELAY_MS = 500;
/** A long reading of answers is stored as it goes, so that a stopped background carries on. */
const PROGRESS_MS = 5000;

export interface State extends Pick<Stored, 'profile' | 'cache'> {
  filter: Filter;
  ownPacks: Record<string, string>;
  /** Why the stored profile cannot be opened. */
  unreadable: string | null;
}

type Change = (filter: Filter) => unknown;

interface Group {
  changes: Change[];
  outcomes: Promise<PromiseSettledResult<unknown>[]>;
}

export class Store {
  readonly #onChange: () => void;
  #state: Promise<State> | undefined;
  #lastTurn: Promise<unknown> = Promise.resolve();
  /** The changes that wait for their turn and can still be joined. */
  #group: Group | undefined;
  #cacheTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  state(): Promise<State> {
    this.#state ??= this.#open().catch((error: unknown) => {
      this.#state = undefined;
      throw error;
    });
    return this.#state;
  }

  async filter(): Promise<Filter> {
    return (await this.state()).filter;
  }

  async change(change: Change): Promise<void> {
    const group = this.#group ?? this.#startGroup();
    const position = group.changes.push(change) - 1;
    const outcome = (await group.outcomes)[position];
    if (outcome?.status === 'rejected') throw outcome.reason;
  }

  replaceProfile(file: Uint8Array): Promise<void> {
    return this.#inTurn(async () => {
      const state = await this.state();
      await state.filter.importProfile(file);
      await this.#commit(state);
    });
  }

  /** Stores the reader's own pack for a language, or with `null` removes it. */
  setOwnPack(language: string, pack: { name: string; base64: string } | null): Promise<void> {
    return this.#inTurn(async () => {
      const { [language]: _replaced, ...ownPacks } = (await this.state()).ownPacks;
      if (pack) ownPacks[language] = pack.name;
      const values: Stored = { ownPacks };
      values[`pack:${language}`] = pack?.base64 ?? null;
      await write(values);
      this.#reopen();
    });
  }

  erase(): Promise<void> {
    return this.#inTurn(async () => {
      await clear();
      this.#reopen();
    });
  }

  async #open(): Promise<State> {
    const [stored] = await Promise.all([read('profile', 'cache', 'ownPacks'), startCore()]);
    const { profile, cache, ownPacks = {} } = stored;
    const filter = await loadFilter(Object.keys(ownPacks));
    const state: State = { filter, profile, cache, ownPacks, unreadable: null };
    try {
      await restore(state);
    } catch (error) {
      if (!(error instanceof SoftpedalError) || error.code === 'crashed') throw error;
      state.unreadable = error.message;
    }
    this.#refreshCache();
    return state;
  }

  /** Calls that are under way keep the old filter, so it is left to the garbage collector. */
  #reopen(): void {
    this.#state = undefined;
    this.#onChange();
  }

  #inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    // A later change must not overtake this work by joining an earlier group.
    this.#group = undefined;
    const turn = this.#lastTurn.then(work);
    this.#lastTurn = turn.catch(() => {});
    return turn;
  }

  #startGroup(): Group {
    const changes: Change[] = [];
    const outcomes = this.#inTurn(async () => {
      if (this.#group?.changes === changes) this.#group = undefined;
      const state = await this.state();
      if (state.unreadable) throw new RemoteError('unreadable', state.unreadable);
      const outcomes = await Promise.allSettled(changes.map(async (apply) => apply(state.filter)));
      await this.#commit(state);
      return outcomes;
    });
    this.#group = { changes, outcomes };
    return this.#group;
  }

  async #commit(state: State): Promise<void> {
    try {
      const profile = state.filter.exportProfile();
      await write({ profile, taught: state.filter.settings().taught });
      Object.assign(state, { profile, unreadable: null });
    } catch (error) {
      if (state.unreadable) state.filter.reset();
      else await restore(state);
      throw error;
    }
    this.#onChange();
    this.#refreshCache();
  }

  /** Stores what has been worked out from the answers, once things are quiet. */
  #refreshCache(): void {
    clearTimeout(this.#cacheTimer);
    this.#cacheTimer = setTimeout(() => {
      this.#writeCache().catch(() => {
        // The next start works it out again.
      });
    }, CACHE_DELAY_MS);
  }

  async #writeCache(): Promise<void> {
    const isSettled = await Promise.race([
      (await this.filter()).settled().then(() => true),
      new Promise((resolve) => setTimeout(resolve, PROGRESS_MS, false)),
    ]);
    if (!isSettled) this.#refreshCache();
    await this.#inTurn(async () => {
      const state = await this.state();
      if (!state.profile || state.unreadable) return;
      const cache = state.filter.exportCache();
      if (cache === state.cache) return;
      await write({ cache });
      state.cache = cache;
    });
  }
}

async function restore({ filter, profile, cache }: State): Promise<void> {
  if (profile) await filter.importProfile(profile, { cache });
  else filter.reset();
}
