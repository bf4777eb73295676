// @vitest-environment jsdom
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Comments } from '../../extension/content/comments.ts';
import { Judge } from '../../extension/content/filtering/judge.ts';
import type { Verdict } from '../../extension/protocol.ts';

const HIDE: Verdict = { hide: true, reason: 'harsh tone', unsupported: false };

beforeEach(() => {
  vi.useFakeTimers();
});
afterEach(() => {
  vi.useRealTimers();
});

function addComment(comments: Comments): HTMLElement {
  const element = document.body.appendChild(document.createElement('p'));
  comments.add([element], { text: 'p' });
  return element;
}

/** A judge whose cases are their own texts, and whose background answers when a test says so. */
function judgeByHand() {
  const requests: (Reply & { texts: string[]; urgent: boolean })[] = [];
  const applied: string[] = [];
  const giveUp = vi.fn();
  const judge = new Judge<string>({
    read: (texts) => texts.map((text) => ({ text, author: null })),
    decide: (comments, urgent) =>
      new Promise((resolve, fail) => {
        const texts = comments.map(({ text }) => text);
        requests.push({ texts, urgent, fail, answer: () => resolve(texts.map(() => HIDE)) });
      }),
    apply: (verdicts) => applied.push(...verdicts.keys()),
    postponed: () => {},
    giveUp,
  });
  return { judge, requests, applied, giveUp };
}

interface Reply {
  answer(): void;
  fail(error: Error): void;
}

test('comments show within two seconds if the background never answers, and the report says why', async () => {
  const comments = new Comments(() => new Promise(() => {}), vi.fn());
  const first = addComment(comments);
  await vi.advanceTimersByTimeAsync(1500);
  expect(first.dataset.softpedal).toBe('pending');
  await vi.advanceTimersByTimeAsync(400);
  expect(first.dataset.softpedal).toBe('shown');
  expect(addComment(comments).dataset.softpedal).toBe('shown');
  expect(comments.report()).toEqual({ found: 2, hidden: 0, unsupported: 0, trouble: 'slow' });
});

test('comments show at once if the background fails', async () => {
  const comments = new Comments(() => Promise.reject(new Error('gone')), vi.fn());
  const element = addComment(comments);
  await vi.advanceTimersByTimeAsync(0);
  expect([element.dataset.softpedal, comments.report().trouble]).toEqual(['shown', 'failed']);
});

test('a slow batch is given up within two seconds, and its late verdicts still count', async () => {
  const { judge, requests, applied, giveUp } = judgeByHand();
  judge.add(['late']);
  await vi.advanceTimersByTimeAsync(1900);
  expect(giveUp).toHaveBeenCalledExactlyOnceWith('slow');
  requests[0]?.answer();
  await vi.runAllTimersAsync();
  expect(applied).toEqual(['late']);
});

test('a failed batch is reported, and the next one is still sent', async () => {
  const { judge, requests, giveUp } = judgeByHand();
  judge.add(Array.from({ length: 100 }, (_, index) => `text ${index}`));
  requests[0]?.fail(new Error('crashed'));
  await vi.advanceTimersByTimeAsync(0);
  expect(giveUp).toHaveBeenCalledExactlyOnceWith('failed');
  expect(requests.map(({ texts }) => texts.length)).toEqual([64, 36]);
});

test('what is on screen overtakes a backlog', () => {
  const { judge, requests } = judgeByHand();
  judge.add(Array.from({ length: 5000 }, (_, index) => `text ${index}`));
  judge.hurry(['text 4000']);
  expect(requests).toMatchObject([{ urgent: false }, { urgent: true, texts: ['text 4000'] }]);
});

test('a verdict is remembered until the profile changes, but not one from before the change', async () => {
  const { judge, requests, applied } = judgeByHand();
  judge.add(['text']);
  judge.forget();
  judge.add(['text']);
  requests[0]?.answer();
  await vi.advanceTimersByTimeAsync(0);
  expect(applied).toEqual([]);
  requests[1]?.answer();
  await vi.advanceTimersByTimeAsync(0);
  judge.add(['text']);
  expect([applied, requests.length]).toEqual([['text', 'text'], 2]);
});
