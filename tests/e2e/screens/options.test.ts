import type { Page } from 'puppeteer-core';
import { beforeEach, describe, expect, test } from 'vitest';
import { BROWSERS } from '../support/index.ts';
import { Extension, expectHidden, KIND, VICIOUS } from './extension.ts';
import { BAD_PACKS, BAD_PROFILES, OTHER_PACK } from './files.ts';
import {
  expectAccessible,
  expectCount,
  expectText,
  giveFile,
  MARKUP,
  press,
  submit,
} from './screen.ts';

describe.each(BROWSERS)('%s: the options page', (name) => {
  const extension = Extension.forSuite(name);
  const { ask } = extension;
  const expectSettings = () => expect.poll(async () => (await ask('overview')).settings);
  let options: Page;

  beforeEach(async () => {
    await extension.reset();
    options = await extension.session.openExtensionPage('options.html');
  });

  test('changes rules and lists, and an open tab follows', async () => {
    const spoiler = 'What a lovely ending, the gardener did it.';
    const post = await extension.openBlog('https://blog.example/', [KIND, VICIOUS, spoiler]);
    await expectHidden(post).toEqual([false, true, false]);

    await submit(options, '#words-hide input', 'Gardener, butler');
    await submit(options, '#authors-show input', '@writer1');
    await press(options, '#threat [value=always]');
    await press(options, '#look [value=blur]');
    await expectSettings().toMatchObject({ categories: { threat: 'always' }, veil: 'blur' });
    await post.bringToFront();
    await expectHidden(post).toEqual([false, false, true]);
    await expectAccessible(options);

    await press(options, '[aria-label="Remove Gardener"]');
    await expectSettings().toMatchObject({ words: { hide: ['butler'] } });
  });

  test('pauses a site from a pasted address, and refuses what is none', async () => {
    await submit(options, '#sites input', 'https://WWW.Forum.example/thread/7?page=2');
    await expectSettings().toMatchObject({ sites: { 'forum.example': 'paused' } });
    await expectText(options, '#sites strong').toBe('forum.example');
    await submit(options, '#sites input', 'my favourite forum');
    await expectText(options, '[data-code=not_a_site]').toContain('my favourite forum');
    await press(options, '#sites [name=remove]');
    await expectCount(options, '#sites li').toBe(0);
  });

  test('shows answers and entries as text, and changes and deletes answers', async () => {
    await ask('label', { text: KIND, hide: false });
    await ask('label', { text: MARKUP, hide: true });
    await ask('editList', { list: 'words', side: 'show', add: [MARKUP] });
    await press(options, '[name=review]');
    await expectText(options, '#answers .verbatim').toBe(`${MARKUP}\n${KIND}`);
    await expectText(options, '#words .verbatim').toBe(MARKUP);
    await expectCount(options, '.injected').toBe(0);

    await press(options, '#answers li:last-child [value=hide]');
    await press(options, '#answers li:first-child [name=delete]');
    await expect.poll(() => ask('answers')).toMatchObject([{ text: KIND, hide: true }]);
  });

  test('erases everything, and imports it again as a Windows editor saves it', async () => {
    await ask('label', { text: 'Grüße, du Depp', hide: true });
    await ask('configure', { strictness: 0.5 });
    const exported = await ask('exportProfile');

    await press(options, '[name=erase]');
    await press(options, '[name=confirm]');
    await expectText(options, '#data [role=status]').toBe('Everything was erased.');
    expect(await extension.stored()).toEqual({});

    const saved = Buffer.from(`\ufeff${exported.replaceAll('\n', '\r\n')}`, 'utf16le');
    await giveFile(options, '[name=profile]', 'profile.json', saved);
    await press(options, '[name=confirm]');
    await expectText(options, '#data [role=status]').toBe('The profile was imported.');
    expect(await ask('exportProfile')).toBe(exported);
  });

  test('refuses a foreign, damaged or newer file by name, and changes nothing', async () => {
    await ask('label', { text: KIND, hide: true });
    const state = async () => [
      await ask('exportProfile'),
      await ask('answers'),
      await ask('packs'),
    ];
    const before = await state();
    for (const [file, content, code] of BAD_PROFILES) {
      await giveFile(options, '[name=profile]', file, content);
      await press(options, '[name=confirm]');
      await expectText(options, `[data-code=${code}]`).toContain(file);
    }
    for (const [file, content, code] of BAD_PACKS) {
      await giveFile(options, '[name=pack]', file, content);
      await expectText(options, `[data-code=${code}]`).toContain(file);
    }
    expect(await state()).toEqual(before);
  });

  test("loads the reader's own pack, keeps it and every answer, and removes it", async () => {
    await ask('label', { text: KIND, hide: true });
    const builtIn = await ask('packs');
    await giveFile(options, '[name=pack]', 'our-forum.pack', OTHER_PACK);
    await expectText(options, '[data-language=en]').toContain('our-forum.pack');
    await extension.session.stopBackground();
    const hashes = (await ask('packs')).map(({ info }) => info?.hash);
    expect(hashes).toEqual([builtIn[0]?.info?.hash, expect.any(String)]);
    expect(hashes[1]).not.toBe(builtIn[1]?.info?.hash);
    await expectHidden(await extension.openBlog('https://blog.example/', [KIND])).toEqual([true]);

    await press(options, '#packs [name=remove]');
    await expect.poll(() => ask('packs')).toEqual(builtIn);
  });

  test('lists shortcuts that the browser has really given us', async () => {
    await expectCount(options, '#shortcuts kbd').toBe(4);
  });
});
