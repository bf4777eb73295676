import type { Page } from 'puppeteer-core';
import { describe, expect, test } from 'vitest';
import { BROWSERS, STRICT_CSP } from '../support/index.ts';
import { comment, HARSH, html, KIND, list, thread } from './markup.ts';
import {
  clickToggle,
  countVeils,
  expectStates,
  nextFrames,
  Reader,
  states,
  VEIL,
} from './reader.ts';

const MILD_TO_HARSH = [
  KIND,
  'I think you are wrong about this, and the numbers show it.',
  'What a load of nonsense. Did you even read the article?',
  'This is damn stupid, honestly.',
  'Only a fool would believe that.',
  'You are a pathetic, brainless idiot. Shut the fuck up.',
];

const isDrawn = (page: Page, index = 0) =>
  page.$$eval(
    '.comment-content',
    (all, at) => all[at]?.checkVisibility({ visibilityProperty: true }),
    index,
  );

describe.each(BROWSERS)('%s', (browser) => {
  const reader = Reader.inSuite(browser);

  async function hiddenFor(hide: boolean, csp: string): Promise<string[]> {
    await reader.startAfresh();
    for (let asked = 0; asked < 8; asked++) {
      const question = await reader.ask('nextQuestion', { language: 'en', skip: [] });
      if (question) await reader.ask('label', { text: question.text, hide, language: 'en' });
    }
    const page = await reader.open({ body: thread(...MILD_TO_HARSH, HARSH), csp });
    // Once the last comment is hidden, the verdicts of its batch are all in.
    await expect.poll(async () => (await states(page)).at(-1)).toBe('hidden');
    const drawn = await Promise.all(MILD_TO_HARSH.map((_, index) => isDrawn(page, index)));
    return MILD_TO_HARSH.filter((_, index) => !drawn[index]);
  }

  test.each([
    ['no CSP', ''],
    ['a strict CSP', STRICT_CSP],
  ])('two opposite readers see different comments hidden, under %s', async (_, csp) => {
    const [strict, lenient] = [await hiddenFor(true, csp), await hiddenFor(false, csp)];
    expect(strict).toContain(MILD_TO_HARSH.at(-1));
    expect(lenient).not.toContain(KIND);
    expect(strict).toEqual(expect.arrayContaining(lenient));
    expect(strict.length).toBeGreaterThan(lenient.length);
  });

  test('a veil is one line, and replies stay readable, under a strict CSP', async () => {
    const body = html(`<ol>${comment(HARSH, comment(KIND))}</ol>`);
    const page = await reader.open({ body, csp: STRICT_CSP });
    await expectStates(page, 'hidden', 'shown');
    expect([await isDrawn(page, 0), await isDrawn(page, 1)]).toEqual([false, true]);
    expect(await page.$eval(VEIL, (veil) => veil.getBoundingClientRect().height)).toBe(28);
  });

  test('the mouse reveals and hides again, without clicking what lies around the veil', async () => {
    const page = await reader.open(html(`<div onclick="document.title='x'">${list(HARSH)}</div>`));
    await expectStates(page, 'hidden');
    await clickToggle(page);
    await expectStates(page, 'revealed');
    await clickToggle(page);
    await expectStates(page, 'hidden');
    expect(await page.title()).toBe('A post');
  });

  test('Enter and Space work, the focus stays, and a correction reaches other tabs', async () => {
    const other = await reader.open(thread(HARSH));
    const page = await reader.open(thread(HARSH));
    const focusIsOnVeil = () => page.$eval(VEIL, (veil) => veil === document.activeElement);
    await expectStates(page, 'hidden');
    await page.focus('.fn');
    await page.keyboard.press('Tab');
    for (const [key, state] of [
      ['Enter', 'revealed'],
      [' ', 'hidden'],
      [' ', 'revealed'],
    ] as const) {
      await page.keyboard.press(key);
      await expectStates(page, state);
      expect([await focusIsOnVeil(), await isDrawn(page)]).toEqual([true, state === 'revealed']);
    }
    await page.keyboard.down('Shift');
    await page.keyboard.press('Tab');
    await page.keyboard.up('Shift');
    await page.keyboard.press('Enter');
    await expectStates(page, 'shown');
    await expectStates(other, 'shown');
    expect(await focusIsOnVeil()).toBe(true);
    expect(await reader.ask('answers')).toMatchObject([{ text: HARSH, hide: false }]);
    await page.keyboard.press('Enter');
    await expectStates(page, 'hidden');
  });

  test('the button in the corner of a shown comment hides it', async () => {
    const page = await reader.open(thread(KIND));
    await expectStates(page, 'shown');
    await page.hover('.comment-content');
    await page.waitForSelector('[data-softpedal-widget="mark"]');
    const { x, y } = await page.$eval('.comment-content', (text) => {
      const { right, bottom } = text.getBoundingClientRect();
      return { x: Math.min(right, innerWidth - 20) - 12, y: bottom - 12 };
    });
    await page.mouse.click(x, y);
    await expectStates(page, 'hidden');
    expect(await reader.ask('answers')).toMatchObject([{ text: KIND, hide: true }]);
  });

  test('the menu marks the comment that was clicked, and a shortcut the focused one', async () => {
    const page = await reader.open(thread(HARSH, KIND));
    await expectStates(page, 'hidden', 'shown');
    await page.focus('.fn');
    await reader.command(page, 'mark', { hide: false, at: 'focus' });
    await expectStates(page, 'shown', 'shown');
    await page.evaluate(() => addEventListener('contextmenu', (event) => event.preventDefault()));
    await page.click('li:last-child p', { button: 'right' });
    await reader.command(page, 'mark', { hide: true, at: 'menu' });
    await expect.poll(async () => (await states(page))[1]).toBe('hidden');
    expect(await reader.command(page, 'listHidden')).toContainEqual({
      text: KIND,
      reason: 'you marked it',
    });
  });

  test('reveal all reveals, and then veils again', async () => {
    const page = await reader.open(thread(HARSH, KIND, HARSH));
    await expectStates(page, 'hidden', 'shown', 'hidden');
    await reader.command(page, 'revealAll');
    await expectStates(page, 'revealed', 'shown', 'revealed');
    await reader.command(page, 'revealAll');
    await expectStates(page, 'hidden', 'shown', 'hidden');
  });

  test.each(['collapse', 'blur', 'dim'] as const)(
    'text under a %s veil is out of reach of screen readers and keys until revealed',
    async (veil) => {
      await reader.ask('configure', { veil });
      const page = await reader.open(thread(`${HARSH} <a id="link" href="#more">More</a>`));
      const takesFocus = () =>
        page.$eval('a#link', (link) => {
          link.focus();
          return link === document.activeElement;
        });
      // Only Chromium lets a driver read the accessibility tree.
      const expectSpoken = async (spoken: boolean) => {
        if (browser !== 'chromium') return;
        const tree = JSON.stringify(await page.accessibility.snapshot());
        expect(tree.includes('rhubarb')).toBe(spoken);
        expect(tree).toMatch(/a word on your list/i);
      };
      await expectStates(page, 'hidden');
      expect([await isDrawn(page), await takesFocus()]).toEqual([veil !== 'collapse', false]);
      await expectSpoken(false);
      await clickToggle(page);
      await expectStates(page, 'revealed');
      expect(await takesFocus()).toBe(true);
      await expectSpoken(true);
    },
  );

  test('a page can neither forge an answer nor read a reason', async () => {
    const page = await reader.open(thread(HARSH, KIND));
    await expectStates(page, 'hidden', 'shown');
    const learnt = await page.$eval(VEIL, (veil) => {
      const [harsh, kind] = document.querySelectorAll('.comment-content');
      const { x: clientX, y: clientY } = kind?.getBoundingClientRect() ?? new DOMRect();
      const forged = { bubbles: true, composed: true, clientX, clientY, key: 'Enter' };
      veil.dispatchEvent(new MouseEvent('click', forged));
      veil.dispatchEvent(new KeyboardEvent('keydown', forged));
      kind?.dispatchEvent(new MouseEvent('contextmenu', forged));
      harsh?.setAttribute('data-softpedal', 'revealed');
      const found = (window as unknown as { find(text: string): boolean }).find('your list');
      return { root: veil.shadowRoot, veil: veil.outerHTML, found };
    });
    const veil = '<section data-softpedal-widget="veil"></section>';
    expect(learnt).toEqual({ root: null, veil, found: false });
    await reader.command(page, 'mark', { hide: true, at: 'menu' });
    await nextFrames(page);
    expect(await states(page)).toEqual(['hidden', 'shown']);
    expect(await reader.ask('answers')).toEqual([]);
  });

  test('pausing a site leaves its page exactly as it was, and resuming filters it again', async () => {
    await reader.ask('configure', { veil: 'blur', sites: { 'blog.test': 'paused' } });
    const page = await reader.open(thread(HARSH, KIND));
    await expectStates(page);
    const untouched = await page.content();
    await reader.ask('configure', { sites: { 'blog.test': null } });
    await expectStates(page, 'hidden', 'shown');
    await reader.ask('configure', { sites: { 'blog.test': 'paused' } });
    await expect.poll(() => countVeils(page)).toBe(0);
    expect(await page.content()).toBe(untouched);
  });
});
