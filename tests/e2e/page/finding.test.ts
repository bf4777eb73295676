import { readdirSync, readFileSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { describe, expect, test } from 'vitest';
import { BROWSERS, STRICT_CSP } from '../support/index.ts';
import { comment, HARSH, html, KIND, list, thread, unknownPost } from './markup.ts';
import { expectStates, nextFrames, Reader, states } from './reader.ts';

const fixtures = (folder: string) => {
  const at = new URL(`../../content/${folder}/`, import.meta.url);
  return readdirSync(at).map((name) => [name, readFileSync(new URL(name, at), 'utf8')] as const);
};

declare const roots: ShadowRoot[];

/** The state and visibility of each comment in the shadow roots that the page lists in `roots`. */
const inRoots = (page: Page) =>
  page.evaluate(() =>
    roots
      .flatMap((root) => [...root.querySelectorAll('[data-softpedal]')])
      .map((text) => `${text.getAttribute('data-softpedal')} ${text.checkVisibility()}`),
  );

describe.each(BROWSERS)('%s', (browser) => {
  const reader = Reader.inSuite(browser);

  // Each fixture is a frame of one page, and `data-by` names the author of each true comment.
  test.each(['rules', 'general'])(
    'the fixtures in %s: texts, authors and own comments',
    async (folder) => {
      await reader.ask('configure', { authors: { hide: ['ada', 'reader'] } });
      const frames = fixtures(folder).map(([name, body]) => {
        reader.session.web.serve(`https://blog.test/${folder}/${name}`, html(body));
        return `<iframe title="${name}" src="/${folder}/${name}"></iframe>`;
      });
      const page = await reader.open(html(frames.join('')));
      const mistakes = () =>
        [...document.querySelectorAll('iframe')].flatMap(({ title, contentDocument }) =>
          [...(contentDocument?.querySelectorAll<HTMLElement>('[data-by],[data-softpedal]') ?? [])]
            .filter(
              ({ dataset: { by, softpedal } }) =>
                !by || softpedal !== (by === 'ada' ? 'hidden' : 'shown'),
            )
            .map(
              ({ dataset, className }) =>
                `${title}: .${className} by ${dataset.by} is ${dataset.softpedal}`,
            ),
        );
      await expect.poll(() => page.evaluate(mistakes)).toEqual([]);
    },
  );

  test('inline elements are joined and blocks kept apart', async () => {
    const page = await reader.open(
      thread('Nice rhu<i>ba</i>rb', 'Nice rhu</p><p>barb', 'Nice<br>rhubarb'),
    );
    await expectStates(page, 'hidden', 'shown', 'hidden');
  });

  test('an oversized comment does not block its neighbours', async () => {
    const page = await reader.open(thread(HARSH, `${'Thank you. '.repeat(30_000)}rhubarb`, KIND));
    await expectStates(page, 'hidden', 'hidden', 'shown');
  });

  test('what the reader types is neither marked nor read', async () => {
    const editor = `<div contenteditable id="editor">${list(HARSH)}</div>`;
    const replying = `${KIND}</p><textarea>rhubarb</textarea><div contenteditable>rhubarb</div><p>`;
    const page = await reader.open(html(editor + list(replying, HARSH)));
    await expectStates(page, 'shown', 'hidden');
    await page.type('textarea', ' rhubarb ');
    await page.type('.comment-content [contenteditable]', ' rhubarb ');
    await page.type('#editor', 'typed');
    expect(await states(page)).toEqual(['shown', 'hidden']);
    await page.$eval('[data-softpedal="hidden"]', (text) =>
      text.setAttribute('contenteditable', ''),
    );
    await expectStates(page, 'shown');
  });

  test('open, closed, nested and late shadow roots are filtered, under a strict CSP', async () => {
    const body = html(`<div id="open"></div><x-closed></x-closed><div id="late"></div>`);
    const page = await reader.open({ body, csp: "default-src 'none'" });
    const attach = (selector: string, mode: string, markup: string, within?: number) => {
      Object.assign(window, { roots: 'roots' in window ? roots : [] });
      const host = (roots[within ?? -1] ?? document).querySelector(selector) as Element;
      const root = host.attachShadow({ mode: mode as ShadowRootMode });
      root.innerHTML = markup;
      roots.push(root);
    };
    await page.evaluate(attach, '#open', 'open', list(HARSH, KIND));
    await page.evaluate(attach, 'x-closed', 'closed', '<x-inner></x-inner>');
    await page.evaluate(attach, 'x-inner', 'closed', list(HARSH), 1);
    await expect.poll(() => inRoots(page)).toEqual(['hidden false', 'shown true', 'hidden false']);
    await page.evaluate(attach, '#late', 'closed', '<ol></ol>');
    await page.evaluate(
      (markup) => roots[3]?.firstElementChild?.insertAdjacentHTML('beforeend', markup),
      comment(HARSH),
    );
    await expect.poll(async () => (await inRoots(page))[3]).toBe('hidden false');
  });

  test('the general finder sees comments that each have a shadow root of their own', async () => {
    const script = `window.roots = []; customElements.define('x-post', class extends HTMLElement {
      connectedCallback() {
        roots.push(this.attachShadow({ mode: 'closed' }));
        roots.at(-1).innerHTML = ${JSON.stringify(unknownPost('TEXT'))}.replace('TEXT', this.title);
      } })`;
    const posts = [KIND, HARSH].map((text) => `<x-post title="${text}"></x-post>`).join('');
    const page = await reader.open(html(`${posts}<script>${script}</script>`));
    await expect.poll(() => inRoots(page)).toEqual(['shown true', 'hidden false']);
  });

  test("a late cross-origin frame is filtered, and obeys the top site's pause", async () => {
    const embed = 'https://comments.test/embed';
    reader.session.web.serve(embed, { body: thread(HARSH, KIND), csp: STRICT_CSP });
    const page = await reader.open(html(''));
    await page.evaluate(
      (src) => document.body.append(Object.assign(document.createElement('iframe'), { src })),
      embed,
    );
    const frame = await page.waitForFrame(embed);
    await expectStates(frame, 'hidden', 'shown');
    await reader.ask('configure', { sites: { 'blog.test': 'paused' } });
    await expectStates(frame);
  });

  test('a frame that the page writes itself is filtered', async () => {
    const page = await reader.open(html(`<iframe srcdoc='${list(HARSH)}'></iframe>`));
    const state = () =>
      document
        .querySelector('iframe')
        ?.contentDocument?.querySelector('.comment-content')
        ?.getAttribute('data-softpedal');
    await expect.poll(() => page.evaluate(state)).toBe('hidden');
  });

  test('mail is left alone until the reader turns filtering on there', async () => {
    const page = await reader.open(thread(HARSH), 'https://mail.example.test/');
    await nextFrames(page);
    expect(await states(page)).toEqual([]);
    await reader.ask('configure', { sites: { 'mail.example.test': 'enabled' } });
    await expectStates(page, 'hidden');
  });

  test('an app is left alone for as long as it shows private messages', async () => {
    const page = await reader.open(thread(HARSH));
    const go = (path: string, markup: string) => {
      history.pushState(null, '', path);
      document.body.innerHTML = markup;
    };
    await expectStates(page, 'hidden');
    await page.evaluate(go, '/messages/1', list(HARSH));
    await nextFrames(page);
    expect(await states(page)).toEqual([]);
    await page.evaluate(go, '/thread/2', list(KIND, HARSH));
    await expectStates(page, 'shown', 'hidden');
  });

  const guestbook = html(
    [KIND, HARSH]
      .map((text) => `<div class="row"><div class="t"><p>${text}</p></div></div>`)
      .join(''),
  );

  test('pointing at a missed comment teaches the site', async () => {
    const page = await reader.open(guestbook);
    await reader.command(page, 'startPointing');
    await page.$eval('p', (text) => text.click());
    await nextFrames(page);
    expect((await reader.ask('overview')).settings.taught).toEqual({});
    await page.click('p');
    await expectStates(page, 'shown', 'hidden');
    await expectStates(await reader.open(guestbook), 'shown', 'hidden');
    await reader.ask('configure', { taught: { 'blog.test': ['not a (selector'] } });
    await expectStates(page);
  });

  test('pointing works by keyboard, and Escape ends it', async () => {
    const page = await reader.open(guestbook);
    await reader.command(page, 'startPointing');
    await page.keyboard.press('Escape');
    expect(await page.$('[data-softpedal-widget]')).toBeNull();
    await reader.command(page, 'startPointing');
    for (const key of ['ArrowDown', 'ArrowDown', 'Enter'] as const) await page.keyboard.press(key);
    await expectStates(page, 'shown', 'hidden');
  });
});
