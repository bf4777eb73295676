// How well comments are found on saved pages, through the built extension and by the general
// finder alone.
import { bundle } from '../../tests/e2e/page/bundle.ts';
import { launch } from '../../tests/e2e/support/index.ts';
import { readCorpus, serveSaved } from './corpus.ts';
import type * as InPage from './in-page.ts';

declare const app: typeof InPage;

type Result = ReturnType<typeof InPage.scorePage> & { file: string };

const QUIET_MS = 400;
const LONGEST_WAIT_MS = 15_000;

const folder = process.argv[2];
if (!folder) {
  console.error('Usage: npx tsx benches/pages/finding.ts FOLDER_OF_SAVED_PAGES');
  process.exit(2);
}

async function measure(pagesFolder: string): Promise<Result[]> {
  const script = await bundle(new URL('in-page.ts', import.meta.url));
  const session = await launch('chromium');
  const results: Result[] = [];
  try {
    const tab = await session.browser.newPage();
    for (const { html, ...key } of readCorpus(pagesFolder)) {
      serveSaved(session, { url: key.url, html });
      await tab.goto(key.url);
      await tab.evaluate(script);
      await tab.evaluate((quiet, most) => app.settle(quiet, most), QUIET_MS, LONGEST_WAIT_MS);
      results.push({ file: key.file, ...(await tab.evaluate((one) => app.scorePage(one), key)) });
    }
  } finally {
    await session.close();
  }
  return results;
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const percent = (shares: number[]) => `${((100 * sum(shares)) / shares.length).toFixed(1)}%`;

function summary(scores: InPage.Score[]) {
  const withComments = scores.filter(({ comments }) => comments > 0);
  const without = scores.filter(({ comments }) => comments === 0);
  const withFinds = withComments.filter(({ finds }) => finds > 0);
  return {
    'comments found': percent(withComments.map(({ hits, comments }) => hits / comments)),
    'finds right': percent(withFinds.map(({ hits, finds }) => hits / finds)),
    'pages without comments touched': `${without.filter(({ finds }) => finds).length} of ${without.length}`,
  };
}

const results = await measure(folder);
console.log('comments\tfound\twrong\thidden\tpage');
for (const { file, extension, hidden } of results) {
  const { comments, hits, finds } = extension;
  console.log([comments, hits, finds - hits, hidden, file].join('\t'));
}
console.table({
  extension: summary(results.map(({ extension }) => extension)),
  'general finder alone': summary(results.map(({ general }) => general)),
});
const hidden = sum(results.map((result) => result.hidden));
const finds = sum(results.map(({ extension }) => extension.finds));
console.log(`Hidden by default: ${hidden} of ${finds} (${percent([hidden / finds])})`);
