import { expect, test } from 'vitest';
import { Scheduler } from './scheduler.ts';

const numbers = (length: number) => Array.from({ length }, (_, position) => position);

test('gives one result an item, in order', async () => {
  const double = async (part: number[]) => part.map((item) => 2 * item);
  const scheduler = new Scheduler();
  expect(await scheduler.map(numbers(21), false, double)).toEqual(await double(numbers(21)));
  expect(await scheduler.map([], true, double)).toEqual([]);
});

test.each([
  ['off-screen', false],
  ['urgent', true],
])('an urgent comment does not wait for 5,000 %s ones', async (_, urgent) => {
  const scheduler = new Scheduler();
  let done = 0;
  const backlog = scheduler.map(numbers(5000), urgent, async (part) => {
    done += part.length;
    return part;
  });
  const [doneBefore] = await scheduler.map(['on screen'], true, async () => [done]);
  expect(doneBefore).toBeLessThan(20);
  expect(await backlog).toHaveLength(5000);
});

test('a job that fails takes no other with it', async () => {
  const scheduler = new Scheduler();
  const failing = scheduler.map([1], true, () => Promise.reject(new Error('trap')));
  const sound = scheduler.map([2], true, async (part) => part);
  await expect(failing).rejects.toThrow('trap');
  expect(await sound).toEqual([2]);
});
