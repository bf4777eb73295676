// The entry point for pages, workers and bundlers.
import { bundledFiles } from './bundled.js';
import { Filter as BareFilter } from './filter.js';
import type { LoadOptions } from './types.js';

export * from './bare.js';

/** Decides which comments one reader wants hidden, with the bundled packs unless told otherwise. */
export class Filter extends BareFilter {
  static override load(options?: LoadOptions): Promise<Filter> {
    return Filter.open(Filter, bundledFiles(), options);
  }
}
