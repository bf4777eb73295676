// The command and the two wasm builds must agree on every comment.
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Decision } from 'softpedal';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BROWSERS, DIST, launch } from '../e2e/support/index.ts';
import { outside, ROOT, run } from './support.ts';

/** The models give the same bits. Only the last `exp` and the printing differ. */
const TOLERANCE = 1e-4;

describe.for(BROWSERS)('in %s', (browser) => {
  test.for(['simd', 'relaxed'])(
    'the %s build scores the decks as the command does',
    async (build) => {
      const decks = ['en', 'de'].map((tag) =>
        readFile(join(ROOT, `models/decks/${tag}.txt`), 'utf8'),
      );
      const texts = (await Promise.all(decks)).flatMap((deck) => deck.trim().split('\n'));
      const file = join(await outside(), 'comments.json');
      await writeFile(file, JSON.stringify(texts.map((text) => ({ text }))));
      const output = await run(DIST, 'bin/softpedal', 'score', file, '--format', 'jsonl');
      const native: Decision[] = JSON.parse(`[${output.trim().split('\n')}]`);

      const session = await launch(browser, { extension: false });
      onTestFinished(() => session.close());
      session.web.serveFolder('https://app.example/', join(DIST, 'npm'));
      const page = await session.open('https://app.example/', '<!doctype html>');
      const wasm = (await page.evaluate(`import('/lib/web.js')
      .then(({ Filter }) => Filter.load({ wasm: { simd: '/wasm/core.${build}.wasm' } }))
      .then((filter) => filter.decide(${JSON.stringify(texts)}))`)) as Decision[];

      expect(wasm.map(({ reason }) => reason)).toEqual(native.map(({ reason }) => reason));
      const gaps = wasm.map(({ crowd }, row) => Math.abs(crowd - Number(native[row]?.crowd)));
      expect(Math.max(...gaps)).toBeLessThan(TOLERANCE);
    },
  );
});
