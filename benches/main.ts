// Runs the benchmarks and prints the table of docs/speed.md. `./build.sh bench` calls it.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { type BrowserName, launch } from '../tests/e2e/support/index.ts';
import { browsersNamed } from './browsers.ts';
import { measureCommand } from './command.ts';
import { type Corpus, loadCorpus, trainingComments } from './corpus.ts';
import { coldStart, memoryWithFrames } from './extension.ts';
import { pageCost } from './pages/index.ts';
import { trainFastText } from './peers/fast-text.ts';
import { report } from './report.ts';
import { spread } from './samples.ts';
import { inPage, serveSite, WORK_FOLDER } from './site.ts';

const COMMAND_PASSES = 10;

const { values: options } = parseArgs({
  options: {
    data: { type: 'string' },
    pages: { type: 'string' },
    browser: { type: 'string' },
    quick: { type: 'boolean' },
  },
});

async function step<Result>(name: string, run: () => Promise<Result>): Promise<Result> {
  console.error(`${Math.round(performance.now() / 1000)} s: ${name}`);
  return run();
}

async function measureBrowser(name: BrowserName, corpus: Corpus) {
  const content = await step(`${name}, content script`, () => pageCost(name, options.pages));
  const session = await launch(name);
  try {
    await serveSite(session);
    return {
      name,
      version: await session.browser.version(),
      content,
      start: await step(`${name}, cold start`, () =>
        coldStart(session, corpus.heated, corpus.ordinary),
      ),
      frameMemory: name === 'chromium' ? await memoryWithFrames(session, corpus.heated) : undefined,
      ...(await step(`${name}, throughput`, () => inPage(session, 'throughput', corpus))),
    };
  } finally {
    await session.close();
  }
}

export type BrowserFigures = Awaited<ReturnType<typeof measureBrowser>>;

const names = browsersNamed(options.browser);

const corpus = await step('reading comments', () => loadCorpus(options.data, options.pages));
if (options.quick) corpus.bulk = spread(corpus.bulk, corpus.bulk.length / 10);
const models = join(WORK_FOLDER, 'fast-text');
mkdirSync(models, { recursive: true });
trainFastText(await trainingComments(options.data), models);

const browsers: BrowserFigures[] = [];
for (const name of names) browsers.push(await measureBrowser(name, corpus));
const command = await step('command line', () => measureCommand(corpus.bulk, COMMAND_PASSES));

console.log(`\n${report(corpus, browsers, command)}`);
if (!options.data || !options.pages) {
  console.log(
    "\nThe project's own training comments stood in for --data or --pages. They are short and hard,",
    'so these figures differ from those in docs/speed.md.',
  );
}
