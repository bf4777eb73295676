import { describe, expect, test } from 'vitest';
import { BROWSERS } from '../support/index.ts';
import type * as ReactThread from './apps/react-thread.ts';
import type * as VirtualList from './apps/virtual-list.ts';
import { bundle } from './bundle.ts';
import { comment, HARSH, html, KIND, list, thread, unknownPost } from './markup.ts';
import {
  clickToggle,
  countVeils,
  expectStates,
  nextFrames,
  Reader,
  states,
  VEIL,
} from './reader.ts';

declare const app: typeof ReactThread & typeof VirtualList;
declare let undone: number;

const APPS = {
  react: await bundle(new URL('apps/react-thread.ts', import.meta.url)),
  list: await bundle(new URL('apps/virtual-list.ts', import.meta.url)),
};
const [kind, harsh] = [
  { id: 1, text: KIND },
  { id: 2, text: HARSH },
];

const WAYS_TO_FIGHT = {
  'removes the attribute': `text.removeAttribute('data-softpedal')`,
  'removes the veil': `document.querySelector('${VEIL}')?.remove()`,
  'replaces the comment': `text.outerHTML = '<div class="comment-content">${HARSH}</div>'`,
  'rewrites the text': `text.textContent = '${HARSH} ' + undone`,
};

describe.each(BROWSERS)('%s', (browser) => {
  const reader = Reader.inSuite(browser);

  function openApp(name: keyof typeof APPS, served = '') {
    reader.session.web.serve(`https://blog.test/${name}.js`, {
      body: APPS[name],
      type: 'text/javascript',
    });
    return reader.open(html(`<div id="root">${served}</div><script src="/${name}.js"></script>`));
  }

  test('React re-renders, reorders, edits and unmounts a filtered thread without errors', async () => {
    const page = await openApp('react');
    const show = async (posts: ReactThread.Post[], ...expected: string[]) => {
      await page.evaluate((next) => app.render(next), posts);
      await expectStates(page, ...expected);
      const veiled = await page.$$eval(VEIL, (all) =>
        all.map((veil) => veil.nextSibling?.textContent),
      );
      expect(veiled).toEqual(expected.filter((state) => state === 'hidden').map(() => HARSH));
    };
    await show([harsh, kind], 'hidden', 'shown');
    await show([harsh, kind], 'hidden', 'shown');
    await show([kind, harsh], 'shown', 'hidden');
    await show(
      [
        { ...kind, text: HARSH },
        { ...harsh, text: KIND },
      ],
      'hidden',
      'shown',
    );
    await show([harsh], 'hidden');
    await show([]);
    await show([harsh], 'hidden');
    await page.evaluate(() => app.unmount());
    expect(await page.$eval('#root', (root) => root.innerHTML)).toBe('');
  });

  test('a comment is still hidden after hydration', async () => {
    const page = await openApp('react', `<div><div class="commtext">${HARSH}</div></div>`);
    await expectStates(page, 'hidden');
    await page.evaluate((posts) => app.hydrate(posts), [harsh]);
    await expectStates(page, 'hidden');
    expect(await countVeils(page)).toBe(1);
  });

  test('a recycled row is judged again and is no longer revealed', async () => {
    const page = await openApp('list');
    const texts = Array.from({ length: 100 }, (_, row) => `${row % 3 ? KIND : HARSH} (${row})`);
    const scrollTo = (row: number) =>
      page.$eval('#root', (root, at) => root.scrollTo(0, at * 80), row);
    await page.evaluate((all) => app.start(all), texts);
    await expectStates(page, 'hidden', 'shown', 'shown', 'hidden', 'shown', 'shown');
    await clickToggle(page);
    await expectStates(page, 'revealed', 'shown', 'shown', 'hidden', 'shown', 'shown');
    await scrollTo(30);
    await expectStates(page, 'hidden', 'shown', 'shown', 'hidden', 'shown', 'shown');
    await scrollTo(50);
    await expectStates(page, 'shown', 'hidden', 'shown', 'shown', 'hidden', 'shown');
  });

  test('the reply about a text that has since been replaced is dropped', async () => {
    const page = await reader.open(thread(KIND, KIND));
    await expectStates(page, 'shown', 'shown');
    await page.$$eval(
      'p',
      async ([first, second], harshText, kindText) => {
        first?.replaceChildren(harshText);
        await Promise.resolve();
        first?.replaceChildren(kindText);
        second?.replaceChildren(`${harshText} Again.`);
      },
      HARSH,
      KIND,
    );
    await expectStates(page, 'shown', 'hidden');
  });

  test('a change that leaves the text as it was keeps a comment revealed', async () => {
    const page = await reader.open(thread(HARSH));
    await expectStates(page, 'hidden');
    await clickToggle(page);
    await page.$eval('p', (text) => {
      text.innerHTML = `<span>${text.innerHTML}</span><time>now</time>`;
    });
    await nextFrames(page);
    expect(await states(page)).toEqual(['revealed']);
  });

  test('the general finder follows posts that arrive late', async () => {
    const page = await reader.open(html('<div id="posts"></div>'));
    const append = (markup: string) =>
      page.$eval('#posts', (posts, more) => posts.insertAdjacentHTML('beforeend', more), markup);
    await append(unknownPost(KIND) + unknownPost(HARSH));
    await expectStates(page, 'shown', 'hidden');
    await append(unknownPost(HARSH));
    await expectStates(page, 'shown', 'hidden', 'hidden');
  });

  test.each(Object.entries(WAYS_TO_FIGHT))(
    'a page that %s causes bounded work',
    async (_, undo) => {
      const page = await reader.open(thread(HARSH));
      await expectStates(page, 'hidden');
      await page.evaluate(`window.undone = 0; {
      const fight = () => {
        const text = document.querySelector('.comment-content');
        const veiled = text.dataset.softpedal === 'hidden' && document.querySelector('${VEIL}');
        if (veiled && ++undone < 5000) ${undo};
        watcher.takeRecords();
      };
      const watcher = new MutationObserver(fight);
      watcher.observe(list, { subtree: true, childList: true, attributes: true });
      fight();
    }`);
      await expect.poll(() => page.evaluate(() => undone)).toBeGreaterThan(8);
      for (let frames = 0; frames < 10; frames++) await nextFrames(page);
      expect(await page.evaluate(() => undone)).toBeLessThan(500);
    },
  );

  test.each([
    ['the window', '', 'html'],
    ['the window without scroll anchoring', '*{overflow-anchor:none}', 'html'],
    [
      'a box without scroll anchoring',
      '*{overflow-anchor:none}ol{height:400px;overflow:auto}',
      'ol',
    ],
  ])('hiding comments above does not move what is on screen in %s', async (_, css, scroller) => {
    const long = (word: string) => `Thanks for the ${word}.${'<br>Thank you.'.repeat(6)}`;
    const texts = Array.from({ length: 30 }, (_, row) => long(row < 10 ? 'quince' : 'pears'));
    const page = await reader.open(html(list(...texts), `<style>${css}</style>`));
    const topOfRow = () => page.$eval('li:nth-child(20)', (row) => row.getBoundingClientRect().top);
    await expectStates(page, ...texts.map(() => 'shown'));
    await page.$eval(scroller, (box, by) => box.scrollBy(0, by - 100), await topOfRow());
    const before = await topOfRow();
    await reader.ask('configure', { words: { hide: ['quince'] } });
    await expect.poll(() => countVeils(page)).toBe(10);
    await nextFrames(page);
    expect(Math.abs((await topOfRow()) - before)).toBeLessThanOrEqual(1);
  });

  test('of 1,000 new comments those on screen come first, and old ones are not judged again', async () => {
    const page = await reader.open(thread(HARSH));
    await expectStates(page, 'hidden');
    await clickToggle(page);
    const rows = Array.from({ length: 1000 }, (_, row) => comment(`Thank you, number ${row}.`));
    const waitingWhenLastIsShown = await page.$eval(
      '#list',
      (all, markup) => {
        all.insertAdjacentHTML('beforeend', markup);
        const last = all.querySelector('li:last-child .comment-content') as HTMLElement;
        last.scrollIntoView();
        return new Promise<number>((resolve) => {
          new MutationObserver(() => {
            const waiting = document.querySelectorAll('[data-softpedal="pending"]').length;
            if (last.dataset.softpedal === 'hidden') resolve(waiting);
          }).observe(last, { attributes: true });
        });
      },
      rows.join('') + comment(`${HARSH} The last.`),
    );
    expect(waitingWhenLastIsShown).toBeGreaterThan(0);
    await expectStates(page, 'revealed', ...rows.map(() => 'shown'), 'hidden');
  });
});
