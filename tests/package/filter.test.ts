// The built package, as a caller in Node uses it.
import { CATEGORIES } from 'softpedal';
import { expect, test } from 'vitest';
import { calibrate, GERMAN, KIND, load, MILD, RUDE, score } from './support.ts';

test('decides a mixed thread, in order', async () => {
  const filter = await load();
  const french = 'Je pense que tu es un idiot et que tout le monde le sait.';
  const decisions = await filter.decide([RUDE, GERMAN, french, KIND]);
  expect(decisions.map(({ hide, language }) => [hide, language])).toEqual([
    [true, 'en'],
    [false, 'de'],
    [false, null],
    [false, 'en'],
  ]);
  const { categories } = await filter.packInfo('en');
  expect(Object.keys(decisions[0]?.categories ?? {}).sort()).toEqual(categories.sort());
  expect([...CATEGORIES, 'tone']).toContain(decisions[0]?.reason);
  expect(await filter.decide([])).toEqual([]);
});

test('a large batch gives what single calls give', async () => {
  const filter = await load();
  const texts = [RUDE, GERMAN, '', '🙂 é', `${KIND} `.repeat(5000)];
  const alone = (await Promise.all(texts.map((text) => filter.decide([text])))).flat();
  const picks = Array.from({ length: 1300 }, (_, index) => (index % 600 === 7 ? 4 : index % 4));
  const together = await filter.decide(picks.map((pick) => texts[pick] as string));
  expect(together).toEqual(picks.map((pick) => alone[pick]));
});

test('filters learn their own readers', async () => {
  const [strict, lenient] = await Promise.all([load(), load()]);
  await Promise.all([calibrate(strict, true), calibrate(lenient, false)]);
  expect(await score(strict, MILD)).toBeGreaterThan(await score(lenient, MILD));
  expect(strict.answers().every(({ source }) => source === 'deck')).toBe(true);
  expect((await strict.standing('en')).stricterThan).toBeGreaterThan(0.8);
  expect((await lenient.standing('de')).stricterThan).toBeLessThan(0.2);
  expect(await strict.decide([KIND])).toMatchObject([{ hide: false }]);
});

test('a question is known as one even before its pack has loaded', async () => {
  const [asking, replaying] = await Promise.all([load(), load()]);
  await calibrate(asking, true);
  await Promise.all(asking.answers().map(({ text }) => replaying.label(text, true)));
  expect(await score(replaying, MILD)).toBe(await score(asking, MILD));
});

test('changes apply in call order, awaited or not', async () => {
  const filter = await load();
  const calls = [
    filter.label(KIND, false),
    filter.label(RUDE, false),
    filter.label(KIND, true),
    filter.unlabel(RUDE),
  ];
  const decisions = filter.decide([KIND, RUDE]);
  expect(filter.answers()).toMatchObject([{ text: KIND, hide: true, source: 'correction' }]);
  expect(await decisions).toMatchObject([{ reason: 'marked' }, { hide: true }]);
  expect((await Promise.all(calls))[3]).toBe(true);
});

test('every kind of reason crosses the boundary', async () => {
  const filter = await load();
  const chain = 'Copy this message to ten other videos or have bad luck';
  await filter.label(chain, true);
  filter.configure({ words: { hide: ['spoiler'] }, authors: { hide: ['Tröll'] } });
  const decisions = await filter.decide([chain, `${chain} lol`, 'A spoiler', KIND, KIND], {
    authors: [null, 'a', undefined, '@tröll', 'x'.repeat(1e6)],
  });
  expect(decisions.map(({ reason }) => reason)).toEqual([
    'marked',
    'similar',
    'word',
    'author',
    null,
  ]);
});

test('configure changes only what it names, and reset forgets all', async () => {
  const filter = await load();
  const [defaults, empty] = [filter.settings(), filter.exportProfile()];
  filter.configure({
    categories: { insult: 'never' },
    sites: { 'a.test': 'paused', 'b.test': 'enabled' },
  });
  filter.configure({ strictness: 0.5, categories: { meta: 'always' }, sites: { 'a.test': null } });
  expect(filter.settings()).toEqual({
    ...defaults,
    strictness: 0.5,
    categories: { ...defaults.categories, insult: 'never', meta: 'always' },
    sites: { 'b.test': 'enabled' },
  });
  await filter.label(KIND, true);
  filter.reset();
  expect(filter.exportProfile()).toBe(empty);
});

test('reads tables and sums up votes', async () => {
  const filter = await load();
  expect(await filter.readTable('id;Kommentar\r\n1;"a;b"\r\n')).toEqual({
    columns: ['id', 'Kommentar'],
    textColumn: 1,
    rows: [['1', 'a;b']],
  });
  const nested = await filter.readTable('{"snippet": {"text": "Well said"}}', { name: 'a.jsonl' });
  expect(nested.rows[0]?.[nested.textColumn]).toBe('Well said');

  const votes = [
    { text: 'split', rater: 'a', hide: true },
    { text: 'split', hide: false },
    { text: 'clear', rater: 'a', hide: false },
  ];
  expect(filter.crowdFigures(votes)).toEqual({
    texts: [
      { text: 'split', votes: 2, share: 0.5, controversy: 1 },
      { text: 'clear', votes: 1, share: 0, controversy: 0 },
    ],
    raters: [{ rater: 'a', votes: 2, conformity: 1, weightedConformity: 0.75 }],
  });
});
