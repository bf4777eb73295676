import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeEach, describe, expect, test } from 'vitest';
import type { browser } from 'wxt/browser';
import { BROWSERS, DIST } from '../support/index.ts';
import { BLANK_PAGE, Extension, expectHidden, KIND, VICIOUS } from './extension.ts';
import { NEWER_PROFILE, OTHER_PACK, STORED_BY_V1 } from './files.ts';
import { expectCount, expectText, press, submit } from './screen.ts';

declare const chrome: typeof browser;

/** What `keepAnswering` leaves in a tab. */
declare const answering: { acknowledged: string[]; stop(): Promise<string[]> };

/** Sends answers until told to stop. One that is not acknowledged is given up, and never resent. */
function keepAnswering(tab: Page, name: string): Promise<void> {
  return tab.evaluate((name) => {
    const acknowledged: string[] = [];
    let sent = 0;
    let running = true;
    const lanes = Array.from({ length: 4 }, async () => {
      while (running) {
        const text = `This is comment number ${sent++} from the ${name} tab.`;
        const message = { type: 'label', payload: { text, hide: sent % 3 === 0 } };
        const reply = await chrome.runtime.sendMessage(message).catch(() => undefined);
        if (reply && !reply.error) acknowledged.push(text);
      }
    });
    const stop = async () => {
      running = false;
      await Promise.all(lanes);
      return acknowledged;
    };
    Object.assign(window, { answering: { acknowledged, stop } });
  }, name);
}

/** Park and Miller's generator, from 0 to 1. */
function seeded(seed: number): () => number {
  return () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
}

describe.each(BROWSERS)('%s: nothing is lost', (name) => {
  let folder = '';
  const extension = Extension.forSuite(name, () => {
    folder = mkdtempSync(join(tmpdir(), 'softpedal-release-'));
    cpSync(join(DIST, name), folder, { recursive: true });
    return folder;
  });
  const { ask } = extension;
  const answered = async () => (await ask('answers')).map(({ text }) => text);
  beforeEach(() => extension.reset());
  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  test('of 1,000 answers from three tabs while the background is stopped at random', async () => {
    const tabs: Page[] = [];
    for (const tabName of ['first', 'second', 'third']) {
      const tab = await extension.session.openExtensionPage(BLANK_PAGE);
      tabs.push(tab);
      await keepAnswering(tab, tabName);
    }
    const count = async () => {
      const counts = tabs.map((tab) => tab.evaluate(() => answering.acknowledged.length));
      return (await Promise.all(counts)).reduce((sum, part) => sum + part);
    };
    const random = seeded(20_260_309);
    for (let stops = 0; stops < 6 || (await count()) < 1000; stops++) {
      const moment = (await count()) + Math.ceil(200 * random());
      await expect.poll(count, { interval: 10 }).toBeGreaterThanOrEqual(moment);
      await extension.session.stopBackground();
    }
    const acknowledged = await Promise.all(tabs.map((tab) => tab.evaluate(() => answering.stop())));

    await extension.session.stopBackground();
    const stored = new Set(await answered());
    expect(acknowledged.flat().filter((text) => !stored.has(text))).toEqual([]);
  });

  test('when several changes wake a stopped background together', async () => {
    await ask('editList', { list: 'words', side: 'hide', add: ['old'] });
    await extension.session.stopBackground();
    await Promise.all([
      ask('label', { text: KIND, hide: true }),
      ask('editList', { list: 'words', side: 'hide', add: ['one'] }),
      expect(ask('configure', { strictness: 7 })).rejects.toThrow('strictness'),
      ask('editList', { list: 'words', side: 'hide', add: ['two'] }),
      ask('label', { text: VICIOUS, hide: false }),
    ]);
    await extension.session.stopBackground();
    expect((await answered()).sort()).toEqual([VICIOUS, KIND]);
    expect((await ask('overview')).settings.words.hide.sort()).toEqual(['old', 'one', 'two']);
  });

  test('to a full store: the failure is shown, and the old profile stays', async () => {
    await ask('label', { text: KIND, hide: true });
    const options = await extension.session.openExtensionPage('options.html');
    const before = await ask('exportProfile');
    await extension.fillStore();

    await submit(options, '#words-hide input', 'spoiler');
    await expectText(options, '[data-code=storage]').toContain('nothing was changed');
    await expect(ask('unlabel', [KIND])).rejects.toMatchObject({ code: 'storage' });
    expect(await answered()).toEqual([KIND]);
    expect((await ask('overview')).settings.words.hide).toEqual([]);

    await extension.session.stopBackground();
    expect(await ask('exportProfile')).toBe(before);
    await press(options, '#words-hide [type=submit]');
    await expectText(options, '#words-hide .verbatim').toBe('spoiler');
    await expectCount(options, '[data-code=storage]').toBe(0);
  });

  test('from what version 1 stored', async () => {
    await extension.plant({ ...STORED_BY_V1, 'pack:en': OTHER_PACK.toString('base64') });
    expect(await ask('overview')).toMatchObject({
      unreadable: null,
      answers: 3,
      settings: { strictness: 0.25, veil: 'blur', sites: { 'paused.example': 'paused' } },
    });
    expect(await ask('packs')).toContainEqual(
      expect.objectContaining({
        file: 'own.pack',
        info: expect.objectContaining({ language: 'en' }),
      }),
    );
    const post = await extension.openBlog('https://blog.example/', ['First!', KIND]);
    await expectHidden(post).toEqual([true, false]);
  });

  test('when the stored profile cannot be opened: it is kept, and the defaults filter', async () => {
    await extension.plant({ profile: NEWER_PROFILE, cache: 'scrambled' });
    const post = await extension.openBlog('https://blog.example/', [KIND, VICIOUS]);
    await expectHidden(post).toEqual([false, true]);
    await expectText(await extension.openPopup(post), '[data-code=unreadable]').toContain('newer');
    await expect(ask('configure', { veil: 'dim' })).rejects.toMatchObject({ code: 'unreadable' });
    expect(await ask('exportProfile')).toBe(NEWER_PROFILE);
    expect(await extension.stored()).toMatchObject({ profile: NEWER_PROFILE });
  });

  test('in a restart of the browser, or in an update that brings a new pack', async () => {
    await ask('label', { text: KIND, hide: true });
    await ask('label', { text: VICIOUS, hide: false });
    await expect.poll(() => extension.stored()).toHaveProperty('cache');
    const [profile, packs] = [await ask('exportProfile'), await ask('packs')];

    await extension.session.restart();
    await extension.openInside();
    expect(await ask('exportProfile')).toBe(profile);
    const olderTab = await extension.openBlog('https://blog.example/older', [KIND]);

    const manifest = join(folder, 'manifest.json');
    const updated = { ...JSON.parse(readFileSync(manifest, 'utf8')), version: '999.0.0' };
    writeFileSync(manifest, JSON.stringify(updated));
    writeFileSync(join(folder, 'packs/en.pack'), OTHER_PACK);
    await extension.session.installExtension(folder);
    await extension.openInside();

    expect(await ask('packs')).not.toEqual(packs);
    expect(await ask('exportProfile')).toBe(profile);
    const post = await extension.openBlog('https://blog.example/', [KIND, VICIOUS]);
    await expectHidden(post).toEqual([true, false]);
    await expect.poll(() => extension.badge(olderTab.url())).toBe('1');
    await expectText(await extension.openPopup(olderTab), '[role=status]').toMatch(
      /1 comment found/,
    );
  });

  test('the popup owns up where no content script runs', async () => {
    const notes = { body: KIND, type: 'text/plain' };
    const page = await extension.session.open('https://blog.example/notes.txt', notes);
    await expectText(await extension.openPopup(page), '[role=status]').toMatch(/Reload/);
  });
});
