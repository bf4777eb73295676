import type { Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { BROWSERS, DIST, launch, type Session } from '../support/index.ts';
import { KIND, RUSSIAN, VICIOUS } from './extension.ts';
import { BAD_PACKS, OTHER_PACK, STORED_BY_V1 } from './files.ts';
import {
  calibrate,
  expectAccessible,
  expectCount,
  expectText,
  giveFile,
  MARKUP,
  press,
  submit,
  textsOf,
} from './screen.ts';

const ADDRESS = 'https://static.example/some/folder/';

describe.each(BROWSERS)('%s: the playground', (name) => {
  let session: Session;
  let page: Page;
  const hidden = async (column: string) =>
    (await textsOf(page, `${column} [data-hide=true]`)).length;
  const drop = (file: string, content: string | Uint8Array) => giveFile(page, 'h1', file, content);
  const paste = (text: string) =>
    page.$eval(
      'textarea',
      (field, text) => {
        field.value = text;
        field.dispatchEvent(new Event('input'));
      },
      text,
    );

  beforeAll(async () => {
    session = await launch(name, { extension: false });
    session.web.serveFolder(ADDRESS, `${DIST}/www`);
  });
  beforeEach(async () => {
    page = await session.open(ADDRESS);
    await expectCount(page, '#yours li').toBe(12);
  });
  afterEach(async () => {
    await page.close();
    expect(session.web.requests.filter((url) => !url.startsWith(ADDRESS))).toEqual([]);
  });
  afterAll(() => session?.close());

  test('filters the thread for you beside an unknown reader, also after a reload', async () => {
    const byDefault = await hidden('#anyones');
    expect(byDefault).toBeGreaterThan(0);
    expect(await hidden('#yours')).toBe(byDefault);
    await press(page, '[name=start]');
    await calibrate(page, 'hide');
    await expect.poll(() => hidden('#yours')).toBeGreaterThan(byDefault);
    expect(await hidden('#anyones')).toBe(byDefault);
    await expectAccessible(page);

    await page.reload();
    await expect.poll(() => hidden('#yours')).toBeGreaterThan(byDefault);
    await expectText(page, '#anyones').not.toContain('parasites');
    await press(page, '#anyones li:nth-child(8) [name=reveal]');
    await expectText(page, '#anyones').toContain('parasites');
  });

  test('decides pasted comments, shows them as text, and takes a correction', async () => {
    await paste([VICIOUS, KIND, '', RUSSIAN, MARKUP].join('\n'));
    await expectText(page, '#results .verbatim').toBe([VICIOUS, KIND, RUSSIAN, MARKUP].join('\n'));
    await expectText(page, '#results .tag').toMatch(
      /^Hidden: .+\nShown\nShown: language not supported\n/,
    );
    await expectCount(page, '.injected').toBe(0);
    await press(page, '#results [name=correct]');
    await expectText(page, '#results .tag').toMatch(/^Shown\n/);
  });

  test('reads a dropped spreadsheet export, and asks for a column that it cannot tell', async () => {
    const german = 'Schöne Grüße und danke für die Hilfe!';
    const csv = `Nr;Kommentar\r\n1;${german}\r\n2;"${VICIOUS}\r\nGo away."\r\n3;<b class=injected>hi</b>\r\n`;
    await drop('export.csv', Buffer.from(csv, 'latin1'));
    await expectText(page, '#table [role=status]').toBe('1 of 3 hidden for you');
    await expectText(page, '#decisions').toContain(german);
    await expectCount(page, '.injected').toBe(0);

    await drop('odd.csv', `alpha,beta\n"${KIND}","${VICIOUS}"\n"${VICIOUS}","${VICIOUS}"\n`);
    await expectText(page, '[data-code=unreadable_table]').toMatch(/odd\.csv.*alpha.*beta/);
    await submit(page, '[name=column]', 'beta');
    await expectText(page, '#table [role=status]').toBe('2 of 2 hidden for you');

    await drop('book.xlsx', 'PK\u0003\u0004');
    await expectText(page, '[data-code=unreadable_table]').toContain('save it as CSV');
    await expectCount(page, '[name=column]').toBe(0);
  });

  test('works out controversy and conformity from votes', async () => {
    const rows = [
      'split,a,1',
      'split,b,1',
      'split,c,0',
      'agreed,a,0',
      'agreed,b,0',
      'agreed,c,0',
      'agreed,d,',
    ];
    await drop('votes.csv', ['text,rater,label', ...rows].join('\n'));
    const cells = (table: string) =>
      expect.poll(async () => (await textsOf(page, `${table} td`)).join(' '));
    await cells('#controversy').toBe('split 3 67% 0.92 agreed 3 0% 0.00');
    await cells('#conformity').toBe('c 2 0.50 0.67 a 2 1.00 0.83 b 2 1.00 0.83');
    await expectText(page, '#table .notice').toContain('1 row');

    await drop('counts.csv', 'text,votes to hide,total\neven,2,4\n');
    await cells('#controversy').toBe('even 4 50% 1.00');
  });

  test('takes an own pack and a profile, and refuses a bad pack by name', async () => {
    const chances = async () => (await textsOf(page, '.chances')).join();
    await expectCount(page, '.chances').toBe(2);
    const before = await chances();
    for (const [file, content, code] of BAD_PACKS) {
      await drop(file, content);
      await expectText(page, `[data-code=${code}]`).toContain(file);
    }
    await drop('ours.pack', OTHER_PACK);
    await expect.poll(chances).not.toBe(before);
    await drop('profile.json', STORED_BY_V1.profile);
    await paste('First!');
    await expectText(page, '#results .tag').toBe('Hidden: you marked it');
  });

  test('fits a phone, in German and in the dark', async () => {
    await page.setViewport({ width: 340, height: 700 });
    // Firefox's driver cannot emulate a colour scheme.
    if (name === 'chromium') {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    }
    await page.goto(`${ADDRESS}?lang=de`);
    await press(page, '[name=example]');
    await expectText(page, '#yours').toContain('ausgeblendet');
    await expectCount(page, '#conformity tbody tr').toBe(6);
    await press(page, '[value=decisions]');
    await expectCount(page, '#decisions').toBe(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(
      340,
    );
    await expectAccessible(page);
  });
});
