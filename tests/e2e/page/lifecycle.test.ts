// These tests change the installed files, so they run on a copy of the extension.
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { BROWSERS, DIST, launch } from '../support/index.ts';
import { comment, HARSH, html, KIND, list, thread, unknownPost } from './markup.ts';
import { countFlashes, PAINT_PROBE } from './paints.ts';
import { clickToggle, countVeils, expectStates, nextFrames, Reader } from './reader.ts';

const append = (target: Element, markup: string) => target.insertAdjacentHTML('beforeend', markup);

describe.each(BROWSERS)('%s', (browser) => {
  let folder = '';
  const reader = Reader.inSuite(browser, async () => {
    folder = await mkdtemp(join(tmpdir(), 'softpedal-copy-'));
    await cp(join(DIST, browser), folder, { recursive: true });
    return folder;
  });
  afterAll(() => rm(folder, { recursive: true }));

  async function reinstall(): Promise<void> {
    await reader.session.installExtension(folder);
    await reader.connect();
  }

  test.each([
    ['a rule', list(KIND, HARSH), comment(`${HARSH} Again.`)],
    [
      'the general finder',
      `<div id="list" class="comments">${unknownPost(KIND) + unknownPost(HARSH)}</div>`,
      unknownPost(`${HARSH} Again.`),
    ],
  ])('with a cold worker, no frame shows a harsh comment found by %s', async (_, first, late) => {
    await reader.session.stopBackground();
    const page = await reader.open(html(first, PAINT_PROBE));
    await expectStates(page, 'shown', 'hidden');
    await reader.session.stopBackground();
    await page.bringToFront();
    await page.$eval('#list', append, late);
    await expectStates(page, 'shown', 'hidden', 'hidden');
    expect(await countFlashes(page)).toBe(0);
    await clickToggle(page);
    await nextFrames(page);
    expect(await page.evaluate('flashes.length')).toBeGreaterThan(0);
  });

  const filler = '<p>An article.</p>'.repeat(200);
  test.each([
    ['a rule', `<div>${filler}`, `</div>${list(KIND, HARSH)}`, ['shown', 'hidden']],
    [
      'a rule that needs its children',
      `${filler}<div class="comment-body words" id="div-comment-1"><cite class="fn">ada</cite>`,
      `<p>${HARSH}</p></div>`,
      ['hidden'],
    ],
    [
      'the general finder',
      `<div style="display:none">${filler}`,
      `</div><div class="comments">${unknownPost(KIND) + unknownPost(HARSH)}</div>`,
      ['shown', 'hidden'],
    ],
  ])('no frame of a slow page shows a harsh comment found by %s', async (_, first, second, end) => {
    // The parser waits for each script, and each script for the test.
    const release = ['first', 'second'].map((name) =>
      reader.session.web.hold(`https://blog.test/${name}.js`),
    );
    const parts = `${first}<script src="/first.js"></script>${second}<script src="/second.js"></script>`;
    const page = await reader.open('');
    reader.session.web.serve('https://blog.test/slow', html(parts, PAINT_PROBE));
    const loaded = page.goto('https://blog.test/slow');
    const isWaiting = () => page.$('script[src="/first.js"]').catch(() => null);
    await expect.poll(isWaiting).toBeTruthy();
    await nextFrames(page);
    release[0]?.();
    await expectStates(page, ...end);
    release[1]?.();
    await loaded;
    expect(await countFlashes(page)).toBe(0);
  });

  test.each([
    ['an empty element with an id', '<div id="host"></div>'],
    ['an inline custom element', '<x-host></x-host>'],
  ])('no frame shows a harsh comment in a root attached late to %s', async (_, host) => {
    const page = await reader.open(html(host, PAINT_PROBE));
    await nextFrames(page);
    const root = await page.evaluateHandle((markup) => {
      const late = document.querySelector('#host, x-host')?.attachShadow({ mode: 'closed' });
      Object.assign(window, { roots: [late] });
      return Object.assign(late as ShadowRoot, { innerHTML: markup });
    }, list(HARSH));
    const isHidden = (late: ShadowRoot) => !!late.querySelector('[data-softpedal="hidden"]');
    await expect.poll(() => root.evaluate(isHidden)).toBe(true);
    expect(await countFlashes(page)).toBe(0);
  });

  test('a worker that is stopped in the middle of a thread loses no verdict', async () => {
    const texts = Array.from({ length: 600 }, (_, row) => `${row % 50 ? KIND : HARSH} (${row})`);
    const page = await reader.open(thread(...texts));
    for (let stops = 0; stops < 2; stops++) await reader.session.stopBackground();
    await page.bringToFront();
    await expectStates(page, ...texts.map((_, row) => (row % 50 ? 'shown' : 'hidden')));
  });

  test('many frames are served by the one model in the background', async () => {
    reader.session.web.serve('https://blog.test/frame', thread(HARSH));
    const page = await reader.open(html('<iframe src="/frame"></iframe>'.repeat(10)));
    const hidden = (frames: HTMLIFrameElement[]) =>
      frames.filter((frame) => frame.contentDocument?.querySelector('[data-softpedal="hidden"]'))
        .length;
    await expect.poll(() => page.$$eval('iframe', hidden)).toBe(10);
    for (const script of ['content-script.js', 'filtering.js']) {
      expect(await readFile(join(folder, script), 'utf8')).not.toContain('WebAssembly');
    }
  });

  test('after an update, an open tab is filtered without a reload', async () => {
    const page = await reader.open(thread(HARSH));
    await expectStates(page, 'hidden');
    await reinstall();
    await page.bringToFront();
    await page.$eval('#list', append, comment(KIND));
    await expectStates(page, 'hidden', 'shown');
    expect(await countVeils(page)).toBe(1);
    await clickToggle(page);
    await expectStates(page, 'revealed', 'shown');
  });

  test('veils pass axe on a light and a dark page', async () => {
    // axe cannot look into closed shadow roots.
    const script = join(folder, 'filtering.js');
    const closed = await readFile(script, 'utf8');
    await writeFile(script, closed.replace('closed', 'open'));
    await reinstall();
    for (const css of ['', 'body{background:#16181c}h1,a,.comment-content{color:#e7e9ea}']) {
      const page = await reader.open(html(list(HARSH, HARSH, KIND), `<style>${css}</style>`));
      await expectStates(page, 'hidden', 'hidden', 'shown');
      await clickToggle(page);
      await page.evaluate(axe.source);
      const { violations, passes } = (await page.evaluate('axe.run()')) as axe.AxeResults;
      expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`)).toEqual([]);
      expect(passes.find(({ id }) => id === 'button-name')?.nodes).toHaveLength(3);
    }
  });

  test('in a private window a mark is stored only after the reader has agreed', async () => {
    await reader.session.allowInPrivateWindows();
    await reader.connect();
    const page = await reader.openPrivately(thread(KIND));
    await expectStates(page, 'shown');
    await page.evaluate(() => addEventListener('contextmenu', (event) => event.preventDefault()));
    await page.click('p', { button: 'right' });
    await reader.command(page, 'mark', { hide: true, at: 'menu' });
    await page.waitForSelector('[data-softpedal-widget="notice"]');
    expect(await reader.ask('answers')).toEqual([]);
    await page.keyboard.press('Enter');
    await expectStates(page, 'hidden');
    await page.close();
  });

  test('when the core fails, the comments are shown', async () => {
    await writeFile(join(folder, 'packs/en.pack'), 'damaged');
    await reinstall();
    await expectStates(await reader.open(thread(HARSH, KIND)), 'shown', 'shown');
  });
});

test.each(BROWSERS)('%s: a tab that is open at install is filtered', async (browser) => {
  const session = await launch(browser, { extension: false });
  onTestFinished(() => session.close());
  const page = await session.open('https://blog.test/', thread('Shut up, you stupid idiot.', KIND));
  await session.installExtension(join(DIST, browser));
  await expectStates(page, 'hidden', 'shown');
  expect(await page.$eval('p', (text) => text.checkVisibility())).toBe(false);
});
