// What the content script costs a page.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { type BrowserName, DIST, launch, type Session } from '../../tests/e2e/support/index.ts';
import { ARTICLE, comments, EMPTY_THREAD } from './sample-pages.ts';

const LOADS = 25;
const COMMENTS = 5000;
const COMMENTS_PER_FRAME = 100;

export interface PageCost {
  /** The script that every frame loads. */
  scriptBytes: number;
  /** The script that a frame loads as well once it has a comment. */
  filteringBytes: number;
  loadMs: number;
  addedLoadShare: number;
  longestTaskMs: number;
  /** The same comments arriving in a browser without the extension. */
  longestTaskWithoutMs: number;
  /** How long the script holds up a page that adds all the comments in one go. */
  allAtOnceMs: number;
}

export async function pageCost(browser: BrowserName): Promise<PageCost> {
  const sessions = [await launch(browser), await launch(browser, { extension: false })];
  try {
    const [filtered, plain] = (await Promise.all(sessions.map(prepare))) as [Page, Page];
    const loads: [number, number][] = [];
    for (let run = 0; run < LOADS; run++) loads.push([await load(filtered), await load(plain)]);
    // Other work on the machine only ever adds time, so the faster runs are the truer ones.
    const loadMs = lowerQuartile(loads.map(([, without]) => without));
    return {
      scriptBytes: statSync(join(DIST, browser, 'content-script.js')).size,
      filteringBytes: statSync(join(DIST, browser, 'filtering.js')).size,
      loadMs,
      addedLoadShare: lowerQuartile(loads.map(([withIt]) => withIt)) / loadMs - 1,
      longestTaskMs: await longestTask(filtered),
      longestTaskWithoutMs: await longestTask(plain),
      allAtOnceMs: await allAtOnce(filtered),
    };
  } finally {
    for (const session of sessions) await session.close();
  }
}

function prepare(session: Session): Promise<Page> {
  session.web.serve('https://news.test/article', ARTICLE);
  return session.open('https://news.test/thread', EMPTY_THREAD);
}

const lowerQuartile = (values: number[]) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length / 4)] ?? Number.NaN;

/** From the start of the navigation until the page has loaded and is painted. */
async function load(tab: Page): Promise<number> {
  await tab.goto('https://news.test/article');
  return tab.evaluate(async () => {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const [navigation] = performance.getEntriesByType(
      'navigation',
    ) as PerformanceNavigationTiming[];
    const [paint] = performance.getEntriesByName('first-contentful-paint');
    return Math.max(navigation?.loadEventEnd ?? 0, paint?.startTime ?? 0);
  });
}

/** The longest time for which a timer is held up, the page's own layout included. */
async function longestTask(tab: Page): Promise<number> {
  await tab.goto('https://news.test/thread');
  const parts = Array.from({ length: COMMENTS / COMMENTS_PER_FRAME }, (_, part) =>
    comments(part * COMMENTS_PER_FRAME, COMMENTS_PER_FRAME),
  );
  return tab.evaluate(async (waiting) => {
    let longest = 0;
    let last = performance.now();
    const beat = setInterval(() => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
    }, 1);
    for (const part of waiting) {
      document.getElementById('list')?.insertAdjacentHTML('beforeend', part);
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 10)));
    }
    while (document.querySelector('[data-softpedal="pending"]')) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    clearInterval(beat);
    return longest;
  }, parts);
}

async function allAtOnce(tab: Page): Promise<number> {
  await tab.goto('https://news.test/thread');
  return tab.evaluate(
    async (markup) => {
      document.getElementById('list')?.insertAdjacentHTML('beforeend', markup);
      const started = performance.now();
      // Mutation observers run before this.
      await Promise.resolve();
      return performance.now() - started;
    },
    comments(COMMENTS, COMMENTS),
  );
}
