// Prints what the content script costs a page, in the browsers named or else in both.
import { BROWSERS } from '../../tests/e2e/support/index.ts';
import { pageCost } from './index.ts';

const named = process.argv.slice(2);
for (const browser of BROWSERS.filter((name) => named.length === 0 || named.includes(name))) {
  const cost = await pageCost(browser);
  const ms = (value: number) => `${value.toFixed(0)} ms`;
  console.log(browser);
  console.table({
    'script in every frame': `${cost.scriptBytes} bytes`,
    'further script where there are comments': `${cost.filteringBytes} bytes`,
    'added to a load without comments': `${(100 * cost.addedLoadShare).toFixed(1)}% of ${ms(cost.loadMs)}`,
    'longest task, 5,000 comments arriving': ms(cost.longestTaskMs),
    'the same without the extension': ms(cost.longestTaskWithoutMs),
    'script time, all 5,000 in one go': ms(cost.allAtOnceMs),
  });
}
