// Starts a filter on the extension's own files. `fetch` of these never reaches the network.
import { Filter, type PackInfo, type Source } from 'softpedal/bare';
import { read } from './storage.ts';

/** Set by wxt.config.ts from the packs that it copies. */
declare const BUILT_IN_LANGUAGES: string[];

/** Reading a large imported profile takes seconds, and a page waits for less than two. */
const PATIENCE_MS = 300;

const address = (path: string) => new URL(path, location.href);

function load(packs: Record<string, Source>): Promise<Filter> {
  const wasm = {
    simd: address('/wasm/core.simd.wasm'),
    relaxed: address('/wasm/core.relaxed.wasm'),
  };
  return Filter.load({ wasm, packs, patience: PATIENCE_MS });
}

const packAddress = (language: string) => address(`/packs/${language}.pack`);

/** Packs that were fetched ahead; `null` once the filter has asked for that language. */
const fetchedAhead = new Map<string, Promise<URL | ArrayBuffer> | null>();

/** Compiles the wasm, which every later filter shares. */
export async function startCore(): Promise<void> {
  (await load({})).dispose();
}

/** On a cold start, the pack that a page will probably need arrives while the core is starting. */
export function fetchAhead(pageLanguage: string | null | undefined): void {
  const language = pageLanguage?.toLowerCase().split(/[-_]/)[0] || 'en';
  if (!BUILT_IN_LANGUAGES.includes(language) || fetchedAhead.has(language)) return;
  const bytes = fetch(packAddress(language)).then((response) => response.arrayBuffer());
  // Given the address instead, the filter tries for itself and reports any failure.
  fetchedAhead.set(
    language,
    bytes.catch(() => packAddress(language)),
  );
}

async function takePack(language: string): Promise<URL | ArrayBuffer> {
  const bytes = fetchedAhead.get(language);
  fetchedAhead.set(language, null);
  return bytes ?? packAddress(language);
}

export function loadFilter(ownLanguages: string[]): Promise<Filter> {
  const packs: Record<string, Source> = {};
  for (const language of BUILT_IN_LANGUAGES) packs[language] = () => takePack(language);
  for (const language of ownLanguages) packs[language] = () => readOwnPack(language);
  return load(packs);
}

/** Reads a pack apart from the filter in use, so that a bad one changes nothing. */
export async function inspectPack(bytes: Uint8Array): Promise<PackInfo> {
  const trial = await load({});
  try {
    return await trial.addPack(bytes);
  } finally {
    trial.dispose();
  }
}

async function readOwnPack(language: string): Promise<Uint8Array> {
  const key = `pack:${language}` as const;
  return Uint8Array.fromBase64((await read(key))[key] ?? '');
}
