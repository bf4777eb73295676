// Whatever is refused is refused by name, and changes nothing.
import { type ErrorCode, type Filter, LIMITS } from 'softpedal';
import { expect, test } from 'vitest';
import { expectFailure, file, KIND, load, RUDE } from './support.ts';

const wrong = (value: unknown) => value as never;
const pack = () => file('models/en.pack');
const profile = () => file('tests/formats/v1.profile.json').toString();
const words = (hide: string[]) => ({ words: { hide } });

const refusals: [string, (filter: Filter) => unknown, ErrorCode, RegExp][] = [
  ['a text for a list', (f) => f.decide(wrong(KIND)), 'invalid_argument', /texts must be an array/],
  ['a hole in a list', (f) => f.decide([KIND, wrong(null)]), 'invalid_argument', /texts\[1\]/],
  ['too few authors', (f) => f.decide([KIND], { authors: [] }), 'invalid_argument', /authors/],
  ['a string for hide', (f) => f.label(KIND, wrong('false')), 'invalid_argument', /true or false/],
  ['NaN', (f) => f.configure({ strictness: Number.NaN }), 'invalid_argument', /strictness/],
  [
    'strictness 2',
    (f) => f.configure({ veil: 'dim', strictness: 2 }),
    'invalid_argument',
    /-1 to 1/,
  ],
  ['a mistyped setting', (f) => f.configure(wrong({ strict: 1 })), 'invalid_argument', /`strict`/],
  [
    'an unknown category',
    (f) => f.configure(wrong({ categories: { spam: 'always' } })),
    'invalid_argument',
    /`spam`/,
  ],
  ['a language without a pack', (f) => f.nextQuestion('fr'), 'unsupported_language', /"fr"/],
  [
    'a long comment',
    (f) => f.decide([KIND, 'ä'.repeat(LIMITS.commentBytes / 2 + 1)]),
    'too_large',
    /texts\[1\]/,
  ],
  ['a long batch', (f) => f.decide(new Array(LIMITS.batch + 1)), 'too_large', /items/],
  [
    'a long list',
    (f) => f.configure(words(new Array(LIMITS.listEntries + 1).fill('a'))),
    'too_large',
    /list/,
  ],
  [
    'a long entry',
    (f) => f.configure(words(['a'.repeat(LIMITS.listEntryBytes + 1)])),
    'too_large',
    /entry/,
  ],
  [
    'a huge profile',
    (f) => f.importProfile(new Uint8Array(LIMITS.profileBytes + 1)),
    'too_large',
    /profile/,
  ],
  ['a huge pack', (f) => f.addPack(new Uint8Array(LIMITS.packBytes + 1)), 'too_large', /pack/],
  ['a foreign profile', (f) => f.importProfile('{"answers": []}'), 'not_a_profile', /not a/],
  ['half a profile', (f) => f.importProfile(profile().slice(0, 200)), 'damaged_profile', /line/],
  [
    'a newer profile',
    (f) => f.importProfile(profile().replace('"version": 1', '"version": 9')),
    'newer_profile',
    /9/,
  ],
  ['a foreign pack', (f) => f.addPack(file('Cargo.toml')), 'not_a_pack', /not a/],
  ['half a pack', (f) => f.addPack(pack().subarray(0, 5000)), 'damaged_pack', /checksum/],
  ['a newer pack', (f) => f.addPack(pack().fill(9, 8, 9)), 'newer_pack', /9/],
  [
    'a zip for a table',
    (f) => f.readTable('PK\x03\x04\0\0'),
    'unreadable_table',
    /not a text file/,
  ],
];

test.each(refusals)('refuses %s', async (_, call, code, message) => {
  const filter = await load({ profile: profile() });
  const state = async () => [filter.exportProfile(), await filter.decide([RUDE])];
  const before = await state();
  await expectFailure(() => call(filter), code, message);
  expect(await state()).toEqual(before);
});

test('takes what is just within the limits', async () => {
  const filter = await load();
  const longest = 'a'.repeat(LIMITS.listEntryBytes);
  filter.configure(words([longest, ...new Array(LIMITS.listEntries - 1).fill('b')]));
  const text = longest.padStart(LIMITS.commentBytes);
  expect(await filter.decide([text])).toMatchObject([{ reason: 'word' }]);
});

test('a trimmed comment keeps its end, can be marked, and holds up no neighbour', async () => {
  const filter = await load();
  filter.configure(words(['spoiler']));
  const huge = `${'and so on '.repeat(LIMITS.commentBytes / 4)}spoiler`;
  const decide = () => filter.decide([huge, RUDE], { oversized: 'trim' });
  expect(await decide()).toMatchObject([{ reason: 'word' }, { hide: true }]);
  await filter.label(huge, false, { oversized: 'trim' });
  expect(await decide()).toMatchObject([{ hide: false }, { hide: true }]);
  expect(await filter.unlabel(huge)).toBe(true);
});

test('lone surrogates pass through every door', async () => {
  const filter = await load();
  const broken = 'half \ud83d an emoji';
  await filter.label(broken, true);
  filter.configure({ authors: { hide: ['\udc00'] } });
  const copy = await load({ profile: filter.exportProfile() });
  const decisions = await copy.decide([broken, '\udfff', KIND], { authors: ['', '', '\udc00'] });
  expect(decisions.map(({ reason }) => reason)).toEqual(['marked', null, 'author']);
});

test('a disposed filter says so', async () => {
  const filter = await load();
  filter.dispose();
  await expectFailure(() => filter.decide([KIND]), 'disposed');
});
