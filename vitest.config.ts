import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: {
    alias: {
      'softpedal/bare': fileURLToPath(new URL('dist/npm/lib/bare.js', import.meta.url)),
      softpedal: fileURLToPath(new URL('dist/npm', import.meta.url)),
    },
  },
  test: {
    // Only a hang reaches these, even on a loaded machine.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 100 } },
    maxWorkers: 2,
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['{benches,extension,js,scripts,tests,ui,www}/**/*.test.ts'],
          exclude: ['tests/{e2e,install}/**', '**/node_modules/**'],
        },
      },
      {
        extends: true,
        test: { name: 'e2e', include: ['tests/e2e/**/*.test.ts'] },
      },
      {
        extends: true,
        test: {
          name: 'install',
          include: ['tests/install/**/*.test.ts'],
          // Some of these compile.
          testTimeout: 900_000,
          hookTimeout: 900_000,
        },
      },
    ],
  },
});
