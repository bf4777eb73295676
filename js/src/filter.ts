import { crowdFigures, readTable } from '../wasm/core.js';
import * as check from './arguments.js';
import { decideBatch } from './batch.js';
import type { Engine } from './engine.js';
import { LIMITS } from './limits.js';
import { Packs } from './packs.js';
import { guarded, startCore } from './runtime.js';
import { checkSource, type Platform } from './sources.js';
import type * as api from './types.js';

/**
 * Decides which comments one reader wants hidden, and learns from their answers.
 *
 * Every change reaches the profile at the call, in call order, even where the method is
 * asynchronous. A result reflects all changes made before it was asked for.
 *
 * @example
 * const filter = await Filter.load();
 * const [decision] = await filter.decide(['Shut up, you idiot.']);
 * await filter.label('Shut up, you idiot.', false);
 */
export class Filter {
  readonly #packs: Packs;
  readonly #engine: Engine;

  protected constructor(packs: unknown) {
    if (!(packs instanceof Packs)) throw new TypeError('Use `await Filter.load()`, not `new`');
    this.#packs = packs;
    this.#engine = packs.engine;
  }

  /** Starts the core. Packs load later, each when a text first needs it. */
  static load(options?: api.LoadOptions): Promise<Filter> {
    return Filter.open(Filter, {}, options);
  }

  /** @internal */
  protected static async open(
    kind: typeof Filter,
    platform: Platform,
    options: api.LoadOptions = {},
  ): Promise<Filter> {
    const { wasm = platform.wasm, packs = {}, profile, cache } = check.object('options', options);
    const filter = new kind(new Packs(platform, check.object('packs', packs), options.patience));
    await startCore(check.object('wasm', wasm), platform);
    if (profile !== undefined && profile !== null) await filter.importProfile(profile, { cache });
    await filter.#packs.loadThoseAtHand();
    return filter;
  }

  /** One decision for each text, in order. */
  async decide(texts: readonly string[], options: api.DecideOptions = {}): Promise<api.Decision[]> {
    const batch = {
      ...check.languages(check.object('options', options)),
      texts: check.array('texts', texts, check.comment(options)),
      authors: check.array('authors', options.authors ?? [], author),
    };
    if (options.authors && batch.authors.length !== batch.texts.length) {
      throw check.invalid('the number of authors', `${texts.length}`, batch.authors.length);
    }
    const decisions: api.Decision[] = [];
    return this.#packs.whenReady((core) => decideBatch(core, batch, decisions));
  }

  /** The calibration question that would teach most, or `null` when there is little left to learn. */
  async nextQuestion(
    language: string,
    options: api.QuestionOptions = {},
  ): Promise<api.Question | null> {
    const tag = check.string('language', language);
    const skip = check.array('skip', check.object('options', options).skip ?? [], check.string);
    return JSON.parse(await this.#packs.whenReady((core) => core.nextQuestion(tag, skip)));
  }

  /** Records that the reader wants this text hidden, or shown. The last answer to a text stands. */
  async label(text: string, hide: boolean, options: api.LabelOptions = {}): Promise<void> {
    const { language, pageLanguage } = check.languages(check.object('options', options));
    const comment = check.comment(options)('text', text);
    const source = check.oneOf('source', options.source, ['correction', 'deck']);
    const fromDeck = options.source ? source === 'deck' : undefined;
    check.boolean('hide', hide);
    this.#engine.change((core) => core.label(comment, hide, fromDeck, language, pageLanguage));
    await this.#packs.whenReady(() => true);
  }

  /** Takes back the answer to this text, and tells whether there was one. */
  async unlabel(text: string): Promise<boolean> {
    const comment = check.comment({ oversized: 'trim' })('text', text);
    return this.#engine.change((core) => core.unlabel(comment));
  }

  /** The reader's answers, oldest first. */
  answers(): api.Answer[] {
    return JSON.parse(this.#engine.call((core) => core.answers()));
  }

  /** Where this reader stands among the raters of a language. */
  async standing(language: string): Promise<api.Standing> {
    const tag = check.string('language', language);
    return JSON.parse(await this.#packs.whenReady((core) => core.standing(tag)));
  }

  settings(): api.Settings {
    return JSON.parse(this.#engine.call((core) => core.settings()));
  }

  /** Changes the settings that are named, and leaves the others. */
  configure(change: api.SettingsChange): void {
    const patch = check.json('settings', check.object('settings', change));
    this.#engine.change((core) => core.configure(patch));
  }

  /** The answers and settings, as versioned JSON. */
  exportProfile(): string {
    return this.#engine.call((core) => core.exportProfile());
  }

  /** Replaces the answers and settings with those from `exportProfile`. */
  async importProfile(profile: string | api.Bytes, options: api.ImportOptions = {}): Promise<void> {
    const cache = check.optionalString('cache', check.object('options', options).cache);
    const bytes = new Uint8Array(check.file('the profile', profile, LIMITS.profileBytes));
    const usable =
      cache && cache.length <= LIMITS.profileBytes ? check.utf8.encode(cache) : undefined;
    this.#engine.replace((core) => core.importProfile(bytes, usable));
  }

  /** What has been worked out from the answers. Loaded with the profile, it saves doing so again. */
  exportCache(): string {
    return this.#engine.call((core) => core.exportCache());
  }

  /** Resolves when every answer has been read with the present packs: the time to `exportCache`. */
  settled(): Promise<void> {
    return this.#packs.settled();
  }

  /** Forgets all answers and settings. */
  reset(): void {
    this.#engine.replace((core) => core.reset());
  }

  /** The languages for which a pack can be had. */
  languages(): string[] {
    return this.#packs.languages();
  }

  async packInfo(language: string): Promise<api.PackInfo> {
    const tag = check.string('language', language);
    return JSON.parse(await this.#packs.whenReady((core) => core.packInfo(tag)));
  }

  /** Adds a language, or replaces its pack. All answers are kept. */
  async addPack(source: api.Source): Promise<api.PackInfo> {
    return this.#packs.add(checkSource('the pack', source));
  }

  /** Reads a file of comments in any format that the command line takes. */
  async readTable(file: string | api.Bytes, options: api.TableOptions = {}): Promise<api.Table> {
    const name = check.optionalString('name', check.object('options', options).name);
    const textColumn = check.optionalString('textColumn', options.textColumn);
    const bytes = check.file('the table', file, LIMITS.tableBytes);
    return JSON.parse(guarded(() => readTable(bytes, name, textColumn)));
  }

  /** The controversy of each text and the conformity of each rater. */
  crowdFigures(votes: readonly api.Vote[]): api.CrowdFigures {
    const checked = check.json('votes', check.array('votes', votes, vote));
    return JSON.parse(guarded(() => crowdFigures(checked)));
  }

  /** Frees the filter's memory now instead of at some later garbage collection. */
  dispose(): void {
    this.#engine.dispose();
  }
}

function author(name: string, value: unknown): string {
  // A name this long is on no list, and its length must not fail the batch.
  const text = check.optionalString(name, value) ?? '';
  return text.length > 2 * LIMITS.listEntryBytes ? '' : text;
}

function vote(name: string, value: unknown): api.Vote {
  const { text, rater, hide }: Partial<api.Vote> = check.object(name, value);
  return {
    text: check.string(`${name}.text`, text),
    rater: check.optionalString(`${name}.rater`, rater),
    hide: check.boolean(`${name}.hide`, hide),
  };
}
