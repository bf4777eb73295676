// When packs are fetched, and what happens when they fail or change.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LIMITS } from 'softpedal';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  calibrate,
  expectFailure,
  file,
  GERMAN,
  KIND,
  load,
  MILD,
  RUDE,
  score,
} from './support.ts';

const spyOnPack = (language: string) => vi.fn(async () => file(`models/${language}.pack`));

async function serve(listener: RequestListener): Promise<string> {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/en.pack`;
}

test('a pack is fetched once, when a text first needs it', async () => {
  const packs = { en: spyOnPack('en'), de: spyOnPack('de') };
  const filter = await load({ packs });
  expect(packs.en).not.toHaveBeenCalled();
  await Promise.all([filter.decide([RUDE]), filter.decide([KIND]), filter.nextQuestion('en')]);
  expect(packs.en).toHaveBeenCalledOnce();
  expect(packs.de).not.toHaveBeenCalled();
});

test('a failed download is reported, spares other languages, and is tried again', async () => {
  let isUp = false;
  const en = await serve((_, response) => {
    response.writeHead(isUp ? 200 : 503).end(isUp ? file('models/en.pack') : '');
  });
  const filter = await load({ packs: { en } });
  await filter.label(KIND, true);
  await expectFailure(() => filter.decide([RUDE]), 'load_failed', /"en" pack.*503/);
  expect(await filter.decide([GERMAN])).toMatchObject([{ language: 'de' }]);
  isUp = true;
  const [rude, kind] = await filter.decide([RUDE, KIND]);
  expect(rude?.score).toBeGreaterThan(rude?.crowd as number);
  expect(kind?.reason).toBe('marked');
});

test('a download that states a size past the limit is not waited for', async () => {
  const en = await serve((_, response) => {
    response.writeHead(200, { 'content-length': LIMITS.packBytes + 1 }).flushHeaders();
  });
  const filter = await load({ packs: { en } });
  await expectFailure(() => filter.decide([RUDE]), 'too_large');
});

test('a missing file and a pack for another language are named', async () => {
  const filter = await load({ packs: { en: 'no/such.pack' } });
  await expectFailure(() => filter.decide([RUDE]), 'load_failed', /no\/such\.pack/);
  const packs = { en: file('models/de.pack') };
  await expectFailure(() => load({ packs }), 'invalid_argument', /"en" pack.*"de"/);
});

test('with a cache, answers count without their pack', async () => {
  const warm = await load();
  await calibrate(warm, true);
  const profile = warm.exportProfile();
  for (const [cache, fetches] of [
    [warm.exportCache(), 0],
    ['damaged', 1],
  ] as const) {
    const en = spyOnPack('en');
    const cold = await load({ profile, cache, packs: { en } });
    expect(await score(cold, GERMAN)).toBe(await score(warm, GERMAN));
    expect(en).toHaveBeenCalledTimes(fetches);
  }
});

test('a new pack keeps every answer, and reads them all again', async () => {
  const filter = await load();
  await calibrate(filter, true);
  const profile = filter.exportProfile();
  const { hash } = await filter.packInfo('en');
  const en = file('tests/formats/v1.pack');
  expect((await filter.addPack(en)).hash).not.toBe(hash);
  const [meanwhile] = await filter.decide(['this is silly']);
  expect(meanwhile?.score).toBeGreaterThan(meanwhile?.crowd as number);
  await filter.settled();
  expect(filter.exportProfile()).toBe(profile);
  expect(await score(filter, MILD)).toBe(await score(await load({ profile, packs: { en } }), MILD));
});

test('with no patience, marks apply while a large profile is still being read', async () => {
  const source = await load();
  await source.label(KIND, true);
  const profile = JSON.parse(source.exportProfile());
  for (let number = 0; number < 3000; number++) {
    profile.answers.push({ ...profile.answers[0], text: `Thanks for tip number ${number}.` });
  }
  const filter = await load({ profile: JSON.stringify(profile), patience: 0 });
  expect(await filter.decide([KIND])).toMatchObject([{ reason: 'marked' }]);
  const meanwhile = filter.exportCache();
  await filter.settled();
  expect(filter.exportCache().length).toBeGreaterThan(meanwhile.length);
  await expectFailure(() => load({ patience: -1 }), 'invalid_argument', /patience/);
});
