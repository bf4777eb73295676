// The first minutes with the extension: the welcome page, the popup and the shortcuts.
import { beforeEach, describe, expect, test } from 'vitest';
import { BROWSERS, DIST } from '../support/index.ts';
import { Extension, expectHidden, KIND, RUSSIAN, VICIOUS } from './extension.ts';
import {
  calibrate,
  expectAccessible,
  expectCount,
  expectText,
  focus,
  MARKUP,
  press,
  textsOf,
} from './screen.ts';

describe.each(BROWSERS)('%s', (name) => {
  const extension = Extension.forSuite(name);
  const { ask } = extension;
  beforeEach(() => extension.reset());

  describe('the welcome page', () => {
    test('warns of rude examples, and can be skipped', async () => {
      const welcome = await extension.session.openExtensionPage('welcome.html');
      await expectText(welcome, '.calibration').toContain('rude');
      await expectAccessible(welcome);
      await press(welcome, '[name=skip]');
      await expectText(welcome, 'h2').toBe('The default filter is on');
      const post = await extension.openBlog('https://blog.example/', [KIND, VICIOUS]);
      await expectHidden(post).toEqual([false, true]);
    });

    test('gives opposite readers different pages, and tells each where they stand', async () => {
      extension.session.web.serveFolder('https://demo.example/', `${DIST}/www`);
      const demo = await extension.session.open('https://demo.example/demo.html');
      const hiddenOnDemo = async () => (await textsOf(demo, '[data-softpedal=hidden]')).length;
      await expect.poll(hiddenOnDemo).toBeGreaterThan(0);
      const byDefault = await hiddenOnDemo();
      const welcome = await extension.session.openExtensionPage('welcome.html');

      await press(welcome, '[name=start]');
      const asked = await calibrate(welcome, 'hide');
      expect(new Set(asked).size).toBe(asked.length);
      expect(await ask('answers')).toMatchObject(asked.map((text) => ({ text, hide: true })));
      await expectText(welcome, '.standing').toContain('You hide more than');
      await expectAccessible(welcome);
      await demo.bringToFront();
      await expect.poll(hiddenOnDemo).toBeGreaterThan(byDefault);

      await press(welcome, '[name=restart]');
      await calibrate(welcome, 'show');
      await expectText(welcome, '.standing').toContain('You hide less than');
      await demo.bringToFront();
      await expect.poll(hiddenOnDemo).toBeLessThan(byDefault);
    });

    test('takes the arrow keys, an undo and a "not sure"', async () => {
      const welcome = await extension.session.openExtensionPage('welcome.html');
      await press(welcome, '[name=start]');
      await expectCount(welcome, '.question h2:focus').toBe(1);
      const [first] = await textsOf(welcome, 'blockquote');
      await expectAccessible(welcome);

      await welcome.keyboard.press('ArrowRight');
      await expectText(welcome, '.question').toContain('Question 2');
      expect(await ask('answers')).toMatchObject([{ text: first, hide: true, source: 'deck' }]);

      await press(welcome, '[name=undo]');
      await expectText(welcome, 'blockquote').toBe(first);
      await press(welcome, '[name=pass]');
      await expectText(welcome, 'blockquote').not.toBe(first);
      expect(await ask('answers')).toEqual([]);
    });

    test('speaks German, and then asks in German', async () => {
      const welcome = await extension.session.openExtensionPage('welcome.html?lang=de');
      await press(welcome, '[name=start]');
      await press(welcome, '[name=hide]');
      await expectText(welcome, '.question').toContain('Frage 2');
      expect(await ask('answers')).toMatchObject([{ language: 'de' }]);
    });
  });

  describe('the popup', () => {
    test('counts the comments, lists the hidden ones as text, and takes a correction', async () => {
      const url = 'https://blog.example/counted';
      const marked = `${VICIOUS} ${MARKUP}`;
      await ask('label', { text: marked, hide: true });
      const post = await extension.openBlog(url, [KIND, marked, RUSSIAN]);
      await expect.poll(() => extension.badge(url)).toBe('1');
      await extension.session.stopBackground();

      const popup = await extension.openPopup(post);
      await expectText(popup, '#hidden').toBe('1');
      await expectText(popup, '#found').toContain('3 comments');
      await expectText(popup, '#unsupported').toMatch(/^1 in a language/);
      await expectText(popup, 'main').not.toContain(VICIOUS);
      await press(popup, '[name=list]');
      await expectText(popup, '.verbatim').toBe(marked);
      await expectCount(popup, '.injected').toBe(0);
      await expectAccessible(popup);

      await press(popup, '[name=fine]');
      await expect.poll(() => ask('answers')).toMatchObject([{ text: marked, hide: false }]);
      await post.bringToFront();
      await expectHidden(post).toEqual([false, false, false]);
      await expect.poll(() => extension.badge(url)).toBe('');
    });

    test('pauses one site, and turns the dial', async () => {
      const other = await extension.openBlog('https://other.example/', [VICIOUS]);
      const post = await extension.openBlog('https://www.blog.example/', [VICIOUS]);
      const popup = await extension.openPopup(post);
      await press(popup, '[role=switch]');
      await expectHidden(post).toEqual([false]);
      await expectHidden(other).toEqual([true]);
      expect((await ask('overview')).settings.sites).toEqual({ 'blog.example': 'paused' });

      await press(popup, '[role=switch][aria-checked=false]');
      await focus(popup, '[type=range]');
      await popup.keyboard.press('End');
      await expect.poll(() => ask('overview')).toMatchObject({ settings: { strictness: 1 } });
      await post.bringToFront();
      await expectHidden(post).toEqual([true]);
    });

    test('says so when it finds no comments', async () => {
      const popup = await extension.openPopup(
        await extension.openBlog('https://empty.example/', []),
      );
      await expectText(popup, '[role=status]').toBe('No comments found on this page.');
    });

    test('explains missing site access, and offers to grant it', async () => {
      const post = await extension.openBlog('https://blog.example/', [KIND]);
      await extension.session.setSiteAccess(false);
      const popup = await extension.openPopup(post);
      await expectText(popup, '#access button').toBe('Allow on all sites');
      await extension.session.setSiteAccess(true);
      await expectCount(popup, '#access').toBe(0);
    });
  });

  test('the shortcuts mark, reveal and pause, and the menu has the same actions', async () => {
    const { session, inside } = extension;
    const post = await extension.openBlog('https://blog.example/', [KIND, VICIOUS]);
    await post.bringToFront();
    await post.$eval('.comment-content p', (text) => getSelection()?.selectAllChildren(text));
    await session.pressShortcut('markHide');
    await expectHidden(post).toEqual([true, true]);
    expect(await ask('answers')).toMatchObject([{ text: KIND, hide: true, source: 'correction' }]);
    await session.pressShortcut('revealAll');
    await expectCount(post, '[data-softpedal=revealed]').toBe(2);
    await session.pressShortcut('togglePause');
    await expectCount(post, '[data-softpedal]').toBe(0);
    await session.pressShortcut('togglePause');
    await expectHidden(post).toEqual([true, true]);

    // A menu cannot be listed, but updating an item that it lacks fails.
    await inside.evaluate(`chrome.commands.getAll().then((commands) => Promise.all(commands
      .filter(({ name }) => !name.startsWith('_'))
      .map(({ name }) => chrome.contextMenus.update(name, {}))))`);
  });
});
