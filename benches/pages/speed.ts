// Prints what the content script costs a page.
import { parseArgs } from 'node:util';
import { browsersNamed } from '../browsers.ts';
import { PAGE_COST_ROWS } from '../report.ts';
import { pageCost } from './index.ts';

const { values: options } = parseArgs({
  options: { pages: { type: 'string' }, browser: { type: 'string' } },
});

for (const browser of browsersNamed(options.browser)) {
  const content = await pageCost(browser, options.pages);
  console.log(browser);
  for (const [measure, , cell] of PAGE_COST_ROWS) console.log(`  ${measure}: ${cell({ content })}`);
}
