// Time and wasm memory of the built package, at the usual size and at ten times that.
// Run with `npx tsx benches/scale.ts`.
import { readdirSync, readFileSync } from 'node:fs';
import { Filter } from '../dist/npm/lib/node.js';
import instantiate from '../dist/npm/wasm/core.js';

const USUAL = { comments: 1000, answers: 500, commentBytes: 10_000, listEntries: 100 };
const FOLDER = new URL('../models/contrast/en/', import.meta.url);

const sentences = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.tsv'))
  .flatMap((name) => readFileSync(new URL(name, FOLDER), 'utf8').trim().split('\n').slice(1))
  .map((line) => line.split('\t').at(-1) as string);

/** Distinct comments of two sentences each. */
function comments(count: number, first = 0): string[] {
  const pick = (number: number) => sentences[number % sentences.length];
  return Array.from({ length: count }, (_, index) => {
    const number = first + index;
    return `${pick(number * 7)} ${pick(number * 13 + Math.floor(number / sentences.length))}`;
  });
}

async function measure(times: number): Promise<Record<string, string>> {
  const figures: Record<string, string> = {};
  // Processor time, which other work on the machine disturbs less than the clock.
  const time = async (name: string, work: () => Promise<unknown>) => {
    const start = process.cpuUsage();
    await work();
    const { user, system } = process.cpuUsage(start);
    figures[name] = `${Math.round((user + system) / 1000)} ms`;
  };
  const batch = comments(times * USUAL.comments);
  const long = batch.join(' ').slice(0, times * USUAL.commentBytes);
  const answers = comments(times * USUAL.answers, batch.length).map((text, index) => ({
    text,
    hide: index % 2 === 0,
    language: 'en',
    source: 'correction',
  }));
  const hide = Array.from({ length: times * USUAL.listEntries }, (_, index) => `word${index}`);
  const profile = {
    format: 'softpedal-profile',
    version: 1,
    settings: { words: { hide } },
    answers,
  };
  const decideOne = () => filter.decide(['Thanks, that helped.']);

  filter.reset();
  await time('a batch, no profile', () => filter.decide(batch));
  await time('one long comment', () => filter.decide([long]));
  await time('a profile without its cache', () =>
    filter.importProfile(JSON.stringify(profile)).then(decideOne),
  );
  const [stored, cache] = [filter.exportProfile(), filter.exportCache()];
  await time('a profile with its cache', () =>
    filter.importProfile(stored, { cache }).then(decideOne),
  );
  await time('a new answer', () => filter.label('First!', true).then(decideOne));
  await time('a batch, with the profile', () => filter.decide(batch));
  return { ...figures, 'wasm memory': `${Math.round(memory.buffer.byteLength / 1e6)} MB` };
}

const filter = await Filter.load();
const { memory } = await instantiate({ module_or_path: '' });
await Promise.all(filter.languages().map((language) => filter.packInfo(language)));
// The engine optimises the wasm during this first, small round.
await measure(0.2);
const [usual, tenfold] = [await measure(1), await measure(10)];
console.log('Usual size:', USUAL);
console.table(
  Object.fromEntries(
    Object.keys(usual).map((row) => [row, { usual: usual[row], tenfold: tenfold[row] }]),
  ),
);
