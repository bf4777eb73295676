// The longest tasks of a page while a long thread arrives.
import type { JSHandle, Page } from 'puppeteer-core';
import type { Session } from '../../tests/e2e/support/index.ts';
import { comments, EMPTY_THREAD } from './sample-pages.ts';

const COMMENTS = 5000;
/** As from a server that sends a thread in parts, each asked for once the last is drawn. */
const PART = { comments: 50, pauseMs: 100 };

export interface LongestTasks {
  /** Drawing the page included. */
  anyMs: number;
  /** Of those that draw nothing: the extension's, and the page's adding of a part. */
  scriptMs?: number;
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** All in microseconds. `tdur` leaves out the time in which other threads had the core. */
  ts: number;
  dur: number;
  tdur?: number;
}

/** Chromium's trace lists the tasks. In Firefox they show only in how long a timer is held up. */
export async function longestTasks(session: Session): Promise<LongestTasks> {
  const tab = await session.open('https://news.test/thread', EMPTY_THREAD);
  const markup = Array.from({ length: COMMENTS / PART.comments }, (_, part) =>
    comments(part * PART.comments, PART.comments),
  );
  try {
    // Handing these over is a long task itself, so it comes before the measuring.
    const parts = await tab.evaluateHandle((all) => all, markup);
    if (session.name === 'firefox') return { anyMs: await arrive(tab, parts) };
    await tab.tracing.start({ categories: ['toplevel', 'devtools.timeline'] });
    await arrive(tab, parts);
    return longestIn(JSON.parse(new TextDecoder().decode(await tab.tracing.stop())).traceEvents);
  } finally {
    await tab.close();
  }
}

/** Adds the comments and waits for their verdicts. Gives the longest hold-up of a timer. */
function arrive(tab: Page, parts: JSHandle<string[]>): Promise<number> {
  return tab.evaluate(
    async (waiting, pauseMs) => {
      let longest = 0;
      let last = performance.now();
      const beat = setInterval(() => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
      }, 1);
      while (waiting.length > 0 || document.querySelector('[data-softpedal="pending"]')) {
        document.getElementById('list')?.insertAdjacentHTML('beforeend', waiting.shift() ?? '');
        await new Promise((next) => requestAnimationFrame(() => setTimeout(next, pauseMs)));
      }
      clearInterval(beat);
      return longest;
    },
    parts,
    PART.pauseMs,
  );
}

function longestIn(events: TraceEvent[]): LongestTasks {
  const page = events.find(({ name }) => name === 'ParseHTML');
  const named = (wanted: string) =>
    events.filter(({ name, pid, tid }) => name === wanted && pid === page?.pid && tid === page.tid);
  const [tasks, paints] = [named('ThreadControllerImpl::RunTask'), named('PrePaint')];
  if (tasks.length === 0 || paints.length === 0) throw new Error('The trace names no tasks');
  const draws = ({ ts, dur }: TraceEvent) => paints.some((at) => at.ts >= ts && at.ts < ts + dur);
  const longest = (some: TraceEvent[]) =>
    some.reduce((most, { tdur = 0 }) => Math.max(most, tdur), 0) / 1000;
  return { anyMs: longest(tasks), scriptMs: longest(tasks.filter((task) => !draws(task))) };
}

/** How long the content script holds up a page that adds all the comments in one go. */
export async function allAtOnceMs(session: Session): Promise<number> {
  const tab = await session.open('https://news.test/thread', EMPTY_THREAD);
  const hold = async (markup: string) => {
    document.getElementById('list')?.insertAdjacentHTML('beforeend', markup);
    const started = performance.now();
    // Mutation observers run before this.
    await Promise.resolve();
    return performance.now() - started;
  };
  await tab.evaluate(() => new Promise((painted) => requestAnimationFrame(() => painted(0))));
  return tab.evaluate(hold, comments(COMMENTS, COMMENTS)).finally(() => tab.close());
}
