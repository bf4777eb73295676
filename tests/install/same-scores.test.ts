// The command and the two wasm builds must agree on every comment.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Decision } from 'softpedal';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { BROWSERS, DIST, launch } from '../e2e/support/index.ts';
import { ROOT, run } from './support.ts';

/** The models give the same bits. Only the last `exp` and the printing differ. */
const TOLERANCE = 1e-4;

/** Unoptimised, which spares the checks a release build. */
const SCORE = 'run --locked --package softpedal-cli -- score --input-format lines --format jsonl';

const DECKS = ['models/decks/en.txt', 'models/decks/de.txt'];
const lines = (text: string) => text.trim().split('\n');
const texts = DECKS.flatMap((deck) => lines(readFileSync(join(ROOT, deck), 'utf8')));
const native: Decision[] = [];

beforeAll(async () => {
  for (const deck of DECKS) {
    const output = await run(ROOT, 'cargo', ...SCORE.split(' '), deck);
    native.push(...lines(output).map((row) => JSON.parse(row)));
  }
});

describe.for(BROWSERS)('in %s', (browser) => {
  test.for(['simd', 'relaxed'])(
    'the %s build scores the decks as the command does',
    async (build) => {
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
