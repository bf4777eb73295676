import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  // Relative addresses, so that any folder of any static host will do.
  base: './',
  resolve: {
    alias: {
      'softpedal/bare': here('../dist/npm/lib/bare.js'),
      softpedal: here('../dist/npm/lib/web.js'),
    },
  },
  worker: { format: 'es' },
  build: {
    assetsInlineLimit: 0,
    modulePreload: false,
    rolldownOptions: { input: [here('index.html'), here('demo.html')] },
  },
});
