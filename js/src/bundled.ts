import type { Platform } from './sources.js';

/** The files of this package. Bundlers only follow addresses that are written out in this form. */
export function bundledFiles(): Platform {
  return {
    wasm: {
      simd: new URL('../wasm/core.simd.wasm', import.meta.url),
      relaxed: new URL('../wasm/core.relaxed.wasm', import.meta.url),
    },
    packs: {
      de: new URL('../packs/de.pack', import.meta.url),
      en: new URL('../packs/en.pack', import.meta.url),
    },
  };
}
