// Starts a filter on the extension's own files. `fetch` of these never reaches the network.
import { Filter, type PackInfo, type Source } from 'softpedal/bare';
import { read } from './storage.ts';

/** Set by wxt.config.ts from the packs that it copies. */
declare const BUILT_IN_LANGUAGES: string[];

const address = (path: string) => new URL(path, location.href);

function load(packs: Record<string, Source>): Promise<Filter> {
  const wasm = {
    simd: address('/wasm/core.simd.wasm'),
    relaxed: address('/wasm/core.relaxed.wasm'),
  };
  return Filter.load({ wasm, packs });
}

export function loadFilter(ownLanguages: string[]): Promise<Filter> {
  const packs: Record<string, Source> = {};
  for (const language of BUILT_IN_LANGUAGES) packs[language] = address(`/packs/${language}.pack`);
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
