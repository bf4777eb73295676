// The entry point for Node, whose `fetch` reads no files.
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { bundledFiles } from './bundled.js';
import { Filter as BareFilter } from './filter.js';
import { LIMITS } from './limits.js';
import type { LoadOptions } from './types.js';

export * from './bare.js';

export class Filter extends BareFilter {
  static override load(options?: LoadOptions): Promise<Filter> {
    return Filter.open(Filter, { ...bundledFiles(), readFile }, options);
  }
}

/** Stops one byte past the limit, which is enough to have the file refused. */
function readFile(address: string): Promise<Uint8Array> | undefined {
  if (/^(https?|blob|data):/i.test(address)) return undefined;
  const path = /^file:/i.test(address) ? fileURLToPath(address) : address;
  return buffer(createReadStream(path, { end: LIMITS.packBytes, highWaterMark: 2 ** 22 }));
}
