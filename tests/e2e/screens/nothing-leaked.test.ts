import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import type { browser } from 'wxt/browser';
import { BROWSERS, DIST } from '../support/index.ts';
import { blog, Extension, KIND, VICIOUS } from './extension.ts';
import { calibrate, expectCount, expectText, MARKUP, press } from './screen.ts';

declare const chrome: typeof browser;

/** Chromium shows no extension's page in a private tab, and Firefox lets none see a private popup. */
async function privatePopupText({ session, inside }: Extension, url: string): Promise<string> {
  const [tab] = await inside.evaluate((url) => chrome.tabs.query({ url }), url);
  const place = { windowId: tab?.windowId };
  if (session.name === 'chromium')
    await inside.evaluate((at) => chrome.action.openPopup(at), place);
  else await inside.evaluate((at) => chrome.tabs.create({ ...at, url: '/popup.html' }), place);
  return vi.waitUntil(
    async () => {
      const [asTab] =
        session.name === 'firefox' ? await session.findExtensionPages('popup.html') : [];
      return (asTab ?? inside).evaluate(() => {
        const [popup = window] = chrome.extension.getViews({ type: 'popup' }) as Window[];
        return popup.document.querySelector('#private')?.textContent;
      });
    },
    { timeout: 30_000, interval: 200 },
  );
}

describe.each(BROWSERS)('%s: nothing is leaked', (name) => {
  const extension = Extension.forSuite(name);
  const { ask } = extension;

  test('to the network, from install through calibration to browsing', async () => {
    const { session } = extension;
    const welcome = await session.welcomePage();
    await press(welcome, '[name=start]');
    await calibrate(welcome, 'hide');
    await ask('label', { text: MARKUP, hide: true });
    const post = await extension.openBlog('https://blog.example/', [
      VICIOUS,
      MARKUP,
      'Du Vollidiot!',
    ]);
    const popup = await extension.openPopup(post);
    await press(popup, '[name=list]');
    await expectText(popup, '.verbatim').toContain(MARKUP);
    const options = await session.openExtensionPage('options.html');
    await press(options, '[name=review]');
    await expectText(options, '#answers').toContain(MARKUP);

    // Even a dependency that tried could not get out.
    const tryFetch = () =>
      fetch('https://tracker.example/').then(
        () => 'sent',
        () => 'refused',
      );
    expect(await options.evaluate(tryFetch)).toBe('refused');
    const requests = session.web.requests.filter(
      (url) => url !== 'https://blog.example/favicon.ico',
    );
    expect(requests).toEqual(['https://blog.example/']);
  });

  test('into storage: only marked comments and configured hosts are kept', async () => {
    await extension.reset();
    const unmarked = 'You are a pathetic moron and so is your aardvark.';
    await extension.openBlog('https://visited.example/private-matter', [KIND, unmarked]);
    expect(await extension.stored()).toEqual({});

    const post = await extension.openBlog('https://paused.example/thread-77', [VICIOUS, unmarked]);
    const popup = await extension.openPopup(post);
    await expectText(popup, '#hidden').toBe('2');
    await press(popup, '[name=list]');
    await press(popup, '[name=fine]');
    await press(popup, '[role=switch]');
    await expectCount(popup, '[role=switch][aria-checked=false]').toBe(1);
    await expect.poll(() => extension.stored()).toHaveProperty('cache');

    const stored = await extension.stored();
    expect(Object.keys(stored).sort()).toEqual(['cache', 'profile', 'taught']);
    expect(stored.profile).toContain(VICIOUS);
    expect(stored.profile).toContain('"paused.example"');
    expect(JSON.stringify(stored)).not.toMatch(/aardvark|helped|visited|thread-77|writer\d/);
    const elsewhere = await extension.inside.evaluate(async () => [
      await chrome.storage.sync.get(null),
      await chrome.storage.session.get(null),
      await indexedDB.databases(),
      await caches.keys(),
      Object.keys(localStorage),
    ]);
    expect(elsewhere).toEqual([{}, {}, [], [], []]);
    expect(await post.evaluate(() => [document.cookie, localStorage.length])).toEqual(['', 0]);
  });

  test('from a private window, and the reader is told what would be kept', async () => {
    const { session } = extension;
    await extension.reset();
    // The reload closes the extension's tabs, and with the last tab the window would go.
    await session.browser.newPage();
    await session.allowInPrivateWindows();
    await extension.openInside();
    const url = 'https://secret.example/';
    session.web.serve(url, blog([KIND, VICIOUS]));
    await extension.inside.evaluate((url) => chrome.windows.create({ url, incognito: true }), url);

    await expect.poll(() => extension.badge(url)).toBe('1');
    expect(await privatePopupText(extension, url)).toContain('private window');
    expect(await extension.stored()).toEqual({});
  });

  test('through the manifest, which asks for no more than the privacy page explains', () => {
    const manifest = JSON.parse(readFileSync(join(DIST, name, 'manifest.json'), 'utf8'));
    const privacy = readFileSync(new URL('../../../docs/privacy.md', import.meta.url), 'utf8');
    for (const permission of [...manifest.permissions, ...manifest.host_permissions]) {
      expect(privacy).toContain(`\`${permission}\``);
    }
    expect(manifest).not.toHaveProperty('externally_connectable');
    expect(manifest).not.toHaveProperty('web_accessible_resources');
  });
});
