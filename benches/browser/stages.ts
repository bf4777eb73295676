import { fetchBytes } from './files.ts';

/** The class in `stages/lib.rs`. */
export interface PackStages {
  reads(text: string): boolean;
  fast(text: string): number;
  doubts(text: string): boolean;
  ids(text: string): Uint16Array;
  encode(ids: Uint16Array): number;
}

const GLUE = '/stages/core.js';

export async function loadStages(language: string): Promise<PackStages> {
  const glue = await import(/* @vite-ignore */ GLUE);
  await glue.default({ module_or_path: await fetchBytes('/stages/core.relaxed.wasm') });
  return new glue.PackStages(await fetchBytes(`/npm/packs/${language}.pack`));
}
