// The one wasm instance that all filters of a page, worker or process share.
import instantiate, { __wbg_reset_state as restart } from '../wasm/core.js';
import { type ErrorCode, SoftpedalError } from './errors.js';
import { checkSource, type Platform, readSource } from './sources.js';
import type { WasmSources } from './types.js';

/** The smallest module with a relaxed SIMD instruction (`i8x16.relaxed_swizzle`). */
const RELAXED_SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 15, 1, 13, 0, 65, 1, 253, 15,
  65, 2, 253, 15, 253, 128, 2, 11,
];

let starting: Promise<void> | undefined;
let restarts = 0;

export function startCore(sources: WasmSources, platform: Platform): Promise<void> {
  starting ??= compile(sources, platform).catch((error: unknown) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

async function compile({ simd, relaxed }: WasmSources, platform: Platform): Promise<void> {
  const hasRelaxed = WebAssembly.validate(new Uint8Array(RELAXED_SIMD_PROBE));
  const source = checkSource('wasm.simd', hasRelaxed && relaxed ? relaxed : simd);
  const bytes = await readSource('the core', source, platform, download);
  try {
    await instantiate({ module_or_path: bytes });
  } catch (cause) {
    const needs = "It needs WebAssembly with SIMD, and 'wasm-unsafe-eval' under a security policy";
    throw new SoftpedalError('load_failed', `cannot start the core (${cause}). ${needs}`, {
      cause,
    });
  }
}

async function download(address: string): Promise<ArrayBuffer> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** Counts the instances so far. Objects of an earlier one are gone. */
export function generation(): number {
  return restarts;
}

/**
 * Every call into the core goes through here. Anything but an error that the core raised on
 * purpose may have left its memory in any state, so a fresh instance takes its place.
 */
export function guarded<Result>(call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    if (isRaisedByCore(cause)) throw new SoftpedalError(cause.code, cause.message);
    restarts++;
    restart();
    throw new SoftpedalError('crashed', `the core stopped (${cause}) and was restarted`, { cause });
  }
}

function isRaisedByCore(thrown: unknown): thrown is Error & { code: ErrorCode } {
  return thrown instanceof Error && thrown.name === 'CoreError';
}
