import { expect, test } from 'vitest';
import { guessColumns, guessHidingValues, readVotes, voteValues } from './votes.ts';

const table = (...[columns = [], ...rows]: string[][]) => ({ columns, rows, textColumn: 0 });

test('suggests the values that say yes, but none of a scale', () => {
  expect(guessHidingValues(['0', '1'])).toEqual(['1']);
  expect(guessHidingValues(['FALSCH', 'WAHR'])).toEqual(['WAHR']);
  expect(guessHidingValues(['1', '2', '3', '4', '5'])).toEqual([]);
});

test('texts that differ only in spacing get their votes together', () => {
  const file = table(['text', 'label'], ['so  what', '1'], ['so\u00a0what', '0']);
  const { votes } = readVotes(file, guessColumns(file), ['1']);
  expect(votes.map(({ text }) => text)).toEqual(['so what', 'so what']);
});

test('reads one vote a row, and counts the rows without one', () => {
  const file = table(
    ['Text', 'Annotator', 'Rating'],
    ['a', 'x', ' 10'],
    ['a', '', '2'],
    ['a', 'y', ''],
    ['a', 'z', 'N/A'],
  );
  expect(voteValues(file, 2)).toEqual(['2', '10']);
  expect(readVotes(file, guessColumns(file), ['10'])).toEqual({
    votes: [
      { text: 'a', rater: 'x', hide: true },
      { text: 'a', rater: null, hide: false },
    ],
    unusable: 2,
  });
});

test('reads counts, and leaves out those that cannot be', () => {
  const file = table(
    ['text', 'votes', 'total'],
    ['a', '1', '2'],
    ['b', '3', '2'],
    ['c', 'n/a', '2'],
    ['d', '0', '1.000'],
  );
  const { votes, unusable } = readVotes(file, guessColumns(file), []);
  expect(votes.map(({ hide }) => hide)).toEqual([true, false]);
  expect(unusable).toBe(3);
});

test("finds the command line's columns for counts, and never takes the comments for votes", () => {
  const file = table(['toxic_comment', 'hide_votes', 'total_votes']);
  expect(guessColumns(file)).toEqual({ rater: -1, vote: 1, total: 2 });
});

test('refuses an absurd count before spelling it out', () => {
  const file = table(['text', 'votes', 'total'], ['a', '1', '9000000000']);
  expect(() => readVotes(file, guessColumns(file), [])).toThrow('limit');
});
