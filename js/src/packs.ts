// Loads a filter's packs when they are first needed, and reads the reader's answers with them.
import { type CoreFilter, fetchPack, packBody } from '../wasm/core.js';
import * as check from './arguments.js';
import { Engine } from './engine.js';
import { SoftpedalError } from './errors.js';
import { LIMITS } from './limits.js';
import { guarded } from './runtime.js';
import { checkSource, type Platform, readSource } from './sources.js';
import type { PackInfo, Source } from './types.js';

/** Answers are read for about this long before other work gets a turn. */
const SLICE_MS = 10;
const ANSWERS_A_CALL = 16;

export class Packs {
  readonly engine = new Engine(() => this.languages());
  readonly #platform: Platform;
  readonly #sources = new Map<string, Source>();
  readonly #loading = new Map<string, Promise<void>>();
  /** Languages whose pack failed to load. Their answers wait, and hold up no other language. */
  readonly #failed = new Set<string>();
  readonly #patience: number;
  #unreadSince: number | undefined;
  #reading: Promise<void> | undefined;

  constructor(platform: Platform, sources: Record<string, Source>, patience = Infinity) {
    if (typeof patience !== 'number' || !(patience >= 0)) {
      throw check.invalid('patience', 'a number of milliseconds', patience);
    }
    this.#platform = platform;
    this.#patience = patience;
    for (const [tag, source] of Object.entries({ ...platform.packs, ...sources })) {
      if (!/^[a-z]{2,3}$/.test(tag)) throw check.invalid('a key of packs', 'a tag like "en"', tag);
      this.#sources.set(tag, checkSource(`packs.${tag}`, source));
    }
  }

  languages(): string[] {
    return [...this.#sources.keys()].sort();
  }

  /** Bytes that are already at hand cost no fetch, and a bad pack is better refused early. */
  async loadThoseAtHand(): Promise<void> {
    for (const [language, source] of this.#sources) {
      if (check.isBytes(source)) await this.#load(language);
    }
  }

  async add(source: Source): Promise<PackInfo> {
    const bytes = await this.#read('the pack', source);
    const info: PackInfo = JSON.parse(this.engine.call((core) => core.addPack(bytes)));
    this.#sources.set(info.language, source);
    this.#failed.delete(info.language);
    this.#readInBackground();
    return info;
  }

  /**
   * Makes a call once every answer counts or the patience is spent, and again whenever it asks for a
   * pack by giving nothing. With nothing to wait for, the call is made before this returns.
   */
  async whenReady<Result>(call: (core: CoreFilter) => Result | undefined): Promise<Result> {
    for (;;) {
      const preparing = this.#prepare();
      if (preparing) {
        await preparing;
        continue;
      }
      const result = this.engine.call(call);
      if (result !== undefined) return result;
      await this.#load(this.engine.call((core) => core.wantedPack()));
    }
  }

  /** Resolves when no answer is left that was read with an earlier pack, or not at all. */
  async settled(): Promise<void> {
    do await this.whenReady(() => true);
    while (await this.#readOn());
  }

  /** Takes a step towards having read each answer once, and gives what there is to wait for. */
  #prepare(): Promise<unknown> | undefined {
    const unread = () =>
      this.engine.call((core) => core.unreadLanguages()).filter((tag) => !this.#failed.has(tag));
    const languages = unread();
    if (languages.length === 0) return undefined;
    const absent = languages.find((tag) => !this.engine.call((core) => core.hasPack(tag)));
    // The failure is reported to the call that needs this pack for a text of its own.
    if (absent) return this.#load(absent).catch(() => undefined);
    this.#readSlice();
    if (unread().length === 0) return undefined;
    this.#unreadSince ??= performance.now();
    if (performance.now() - this.#unreadSince < this.#patience) return pause();
    this.#readInBackground();
    return undefined;
  }

  #load(language: string): Promise<void> {
    const loading =
      this.#loading.get(language) ??
      this.#install(language).finally(() => this.#loading.delete(language));
    this.#loading.set(language, loading);
    return loading;
  }

  async #install(language: string): Promise<void> {
    const source = this.#sources.get(language) as Source;
    const name = `the "${language}" pack`;
    const replaced = () => this.#sources.get(language) !== source;
    try {
      const bytes = await this.#read(name, source);
      if (replaced()) return;
      this.#addAs(language, name, bytes);
    } catch (error) {
      if (replaced()) return;
      this.#failed.add(language);
      throw error;
    }
    this.#failed.delete(language);
    this.#readInBackground();
  }

  #addAs(language: string, name: string, bytes: Uint8Array): void {
    try {
      this.engine.call((core) => core.addPack(bytes, language));
    } catch (error) {
      const { code, message, cause } = error as SoftpedalError;
      throw new SoftpedalError(code, `cannot load ${name}: ${message}`, { cause });
    }
  }

  async #read(name: string, source: Source): Promise<Uint8Array> {
    const bytes = await readSource(name, source, this.#platform, download);
    return check.file(name, bytes, LIMITS.packBytes);
  }

  /** No call waits for this. After a change of pack, the old readings serve meanwhile. */
  #readInBackground(): void {
    this.#readOn().catch(() => {
      // The filter was disposed of, or the core restarted. The next call deals with either.
    });
  }

  /** Reads all answers that the loaded packs can, and tells whether there were any. */
  async #readOn(): Promise<boolean> {
    if (!this.engine.call((core) => core.readAnswers(0))) return false;
    this.#reading ??= (async () => {
      do await pause();
      while (this.#readSlice());
    })().finally(() => {
      this.#reading = undefined;
    });
    await this.#reading;
    return true;
  }

  /** Tells whether answers are left. */
  #readSlice(): boolean {
    const end = performance.now() + SLICE_MS;
    while (this.engine.call((core) => core.readAnswers(ANSWERS_A_CALL))) {
      if (performance.now() > end) return true;
    }
    this.#unreadSince = undefined;
    return false;
  }
}

async function download(address: string): Promise<ArrayBuffer> {
  const response: Response = await guarded(() => fetchPack(address));
  return guarded(() => packBody(response));
}

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
