// The wasm instance: its memory, and life after a trap.
import { expect, test, vi } from 'vitest';
import { CoreFilter, default as instantiate } from '../../dist/npm/wasm/core.js';
import { calibrate, expectFailure, GERMAN, KIND, load, MILD, RUDE } from './support.ts';

test('memory stays flat and under 64 MB with both languages', async () => {
  const filter = await load();
  // The instance is running, so this only hands out its exports.
  const { memory } = await instantiate({ module_or_path: '' });
  const round = async (number: number) => {
    const text = (index: number) => `${index % 2 ? KIND : GERMAN} ${number * 10_000 + index}`;
    await filter.decide(Array.from({ length: 1500 }, (_, index) => text(index)));
    await filter.label(MILD, number % 2 === 0);
    await filter.importProfile(filter.exportProfile(), { cache: filter.exportCache() });
  };
  await round(0);
  const settled = memory.buffer.byteLength;
  for (const number of [1, 2, 3, 4]) await round(number);
  expect(memory.buffer.byteLength).toBe(settled);
  expect(settled).toBeLessThan(64e6);
});

test('a trap fails one call, and all filters carry on with their profiles', async () => {
  const filters = await Promise.all([load(), load()]);
  const [first, second] = filters;
  await calibrate(first, true);
  await second.label(RUDE, false);
  second.configure({ strictness: -0.5 });
  const state = () =>
    Promise.all(
      filters.map(async (f) => [await f.decide([RUDE, MILD, GERMAN]), f.exportProfile()]),
    );
  const before = await state();

  // No input is known to trap the core, so this call gets an address outside its memory.
  const decide = CoreFilter.prototype.decide;
  vi.spyOn(CoreFilter.prototype, 'decide').mockImplementationOnce(function (
    this: CoreFilter,
    ...batch
  ) {
    return decide.apply(Object.create(this, { __wbg_ptr: { value: 0xffff0000 } }), batch);
  });
  await expectFailure(() => first.decide([KIND]), 'crashed', /RuntimeError/);
  expect(await state()).toEqual(before);
});
