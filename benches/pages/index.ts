// What the content script costs a page.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BrowserName, DIST, launch, type Session } from '../../tests/e2e/support/index.ts';
import { allAtOnceMs, longestTasks } from './arrival.ts';
import { readCorpus } from './corpus.ts';
import { loadTimes } from './load.ts';
import { ARTICLE } from './sample-pages.ts';

const EMPTY_EXTENSION = fileURLToPath(new URL('empty-extension', import.meta.url));

export type PageCost = Awaited<ReturnType<typeof pageCost>>;

/** Without a folder of saved pages, a generated one stands in for those without comments. */
export async function pageCost(browser: BrowserName, savedPages?: string) {
  const pages = savedPages
    ? readCorpus(savedPages).filter((page) => !page.comment_selector)
    : [{ url: 'https://news.test/article', html: ARTICLE }];
  const sessions: Session[] = [];
  try {
    for (const extension of [false, false, join(DIST, browser)] as const) {
      sessions.push(await launch(browser, { extension }));
    }
    const [plain, empty, ours] = sessions as [Session, Session, Session];
    await empty.installExtension(EMPTY_EXTENSION);
    await (await ours.welcomePage()).close();
    const [plainMs = 0, emptyMs = 0, oursMs = 0] = await loadTimes(sessions, pages);
    return {
      scriptBytes: statSync(join(DIST, browser, 'content-script.js')).size,
      /** What a frame loads as well once it has a comment. */
      filteringBytes: statSync(join(DIST, browser, 'filtering.js')).size,
      load: { plainMs, addedMs: oursMs - plainMs, addedByEmptyMs: emptyMs - plainMs },
      tasks: await longestTasks(ours),
      tasksWithout: await longestTasks(plain),
      allAtOnceMs: await allAtOnceMs(ours),
    };
  } finally {
    for (const session of sessions) await session.close();
  }
}
