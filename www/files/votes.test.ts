import { expect, test } from 'vitest';
import { guessColumns, guessHidingValues, readVotes, voteValues } from './votes.ts';

const table = (...[columns = [], ...rows]: string[][]) => ({ columns, rows, textColumn: 0 });

test('suggests the values that say yes, but none of a scale', () => {
  expect(guessHidingValues(['0', '1'])).toEqual(['1']);
  expect(guessHidingValues(['FALSCH', 'WAHR'])).toEqual(['WAHR']);
  expect(guessHidingValues(['1', '2', '3', '4', '5'])).toEqual([]);
});

test('reads one vote a row, and counts the rows without one', () => {
  const file = table(
    ['Text', 'Annotator', 'Rating'],
    ['a', 'x', ' 10'],
    ['a', '', '2'],
    ['a', 'y', ''],
  );
  expect(voteValues(file, 2)).toEqual(['2', '10']);
  expect(readVotes(file, guessColumns(file), ['10'])).toEqual({
    votes: [
      { text: 'a', rater: 'x', hide: true },
      { text: 'a', rater: null, hide: false },
    ],
    unusable: 1,
  });
});

test('reads counts, and leaves out those that cannot be', () => {
  const file = table(
    ['text', 'votes', 'total'],
    ['a', '1', '2'],
    ['b', '3', '2'],
    ['c', 'n/a', '2'],
  );
  const { votes, unusable } = readVotes(file, guessColumns(file), []);
  expect(votes.map(({ hide }) => hide)).toEqual([true, false]);
  expect(unusable).toBe(2);
});

test('refuses an absurd count before spelling it out', () => {
  const file = table(['text', 'votes', 'total'], ['a', '1', '9000000000']);
  expect(() => readVotes(file, guessColumns(file), [])).toThrow('limit');
});
