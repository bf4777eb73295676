// How long pages without comments take to load, in several browsers turn about.
import type { Page } from 'puppeteer-core';
import type { Session } from '../../tests/e2e/support/index.ts';
import { median } from '../samples.ts';
import { type SavedPage, serveSaved } from './corpus.ts';

/** Of each browser. Every page is loaded at least three times. */
const LOADS = 120;
/** For the paint to be reported, and for one browser to fall quiet before the next one's turn. */
const REST_MS = 150;

type Served = Pick<SavedPage, 'url' | 'html'>;

/** For each session, the mean over the pages of each page's median milliseconds. */
export async function loadTimes(sessions: Session[], pages: Served[]): Promise<number[]> {
  const runners = [];
  for (const session of sessions) {
    for (const page of pages) serveSaved(session, page);
    runners.push({ tab: await session.browser.newPage(), times: pages.map((): number[] => []) });
  }
  for (let round = 0; round < Math.max(3, LOADS / pages.length); round++) {
    for (const [index, { url }] of pages.entries()) {
      const first = (round + index) % runners.length;
      for (const { tab, times } of [...runners.slice(first), ...runners.slice(0, first)]) {
        times[index]?.push(await load(tab, url));
      }
    }
  }
  for (const { tab } of runners) await tab.close();
  return runners.map(
    ({ times }) => times.reduce((sum, one) => sum + median(one), 0) / pages.length,
  );
}

/** From the start of the navigation until the page has loaded and is painted. */
async function load(tab: Page, url: string): Promise<number> {
  await tab.goto(url);
  return tab.evaluate(async (restMs) => {
    await new Promise((rested) => requestAnimationFrame(() => setTimeout(rested, restMs)));
    const [navigation] = performance.getEntriesByType(
      'navigation',
    ) as PerformanceNavigationTiming[];
    const [paint] = performance.getEntriesByName('first-contentful-paint');
    return Math.max(navigation?.loadEventEnd ?? 0, paint?.startTime ?? 0);
  }, REST_MS);
}
