// Turns what a caller names as a pack or a wasm file into an address or bytes.
import * as check from './arguments.js';
import { SoftpedalError } from './errors.js';
import type { Source, WasmSources } from './types.js';

/** What an entry point of the package knows about the place where it runs. */
export interface Platform {
  wasm?: WasmSources;
  packs?: Record<string, Source>;
  /** Reads an address that is a local file. Gives nothing for one that must be fetched. */
  readFile?(address: string): Promise<Uint8Array> | undefined;
}

export function checkSource(name: string, source: unknown): Source {
  const valid =
    typeof source === 'string' ||
    typeof source === 'function' ||
    source instanceof URL ||
    check.isBytes(source);
  if (!valid) throw check.invalid(name, 'an address, bytes or a function', source);
  return source as Source;
}

/** The bytes of a source, with `download` for those that are not at hand. */
export async function readSource(
  name: string,
  source: Source,
  platform: Platform,
  download: (address: string) => Promise<ArrayBuffer>,
): Promise<Uint8Array> {
  let from = '';
  try {
    const place = typeof source === 'function' ? checkSource(name, await source()) : source;
    if (check.isBytes(place)) return check.bytes(place);
    const address = String(place);
    from = ` from ${address}`;
    return check.bytes(await (platform.readFile?.(address) ?? download(address)));
  } catch (cause) {
    const code = cause instanceof SoftpedalError ? cause.code : 'load_failed';
    const problem = cause instanceof Error ? cause.message : String(cause);
    throw new SoftpedalError(code, `cannot load ${name}${from}: ${problem}`, { cause });
  }
}
