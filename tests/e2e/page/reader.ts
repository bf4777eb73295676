// A browser with the extension, and a reader who sets it up as its own screens would.
import type { Frame, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import type { FrameCommands } from '../../../extension/protocol.ts';
import type { ScreenRequests } from '../../../extension/screen-protocol.ts';
import { type BrowserName, launch, type Resource, type Session } from '../support/index.ts';

declare const chrome: typeof import('wxt/browser').browser;

export class Reader {
  session!: Session;
  /** What the pages of this test have thrown. */
  errors: string[] = [];
  #screen!: Page;
  /** Kept from test to test, as a new tab costs more than most tests. */
  readonly #tabs: Page[] = [];
  #tabsInUse = 0;
  #profile = '';
  #opened = 0;

  /** Registers the hooks of a suite. Each test starts with a profile that hides one word. */
  static inSuite(name: BrowserName, extension?: () => Promise<string>): Reader {
    const reader = new Reader();
    beforeAll(async () => {
      reader.session = await launch(name, extension && { extension: await extension() });
      await reader.connect();
      await reader.ask('configure', { words: { hide: ['rhubarb'] } });
      reader.#profile = btoa(await reader.ask('exportProfile'));
    });
    afterEach(async () => {
      const errors = reader.errors.splice(0);
      for (const tab of reader.#tabs.splice(1)) await tab.close();
      reader.#tabsInUse = 0;
      await reader.startAfresh();
      expect(errors).toEqual([]);
    });
    afterAll(() => reader.session?.close());
    return reader;
  }

  /** Needed again after the extension is reloaded. */
  async connect(): Promise<void> {
    this.#screen = await this.session.openExtensionPage('options.html');
  }

  async ask<Type extends keyof ScreenRequests>(
    type: Type,
    ...[payload]: Parameters<ScreenRequests[Type]>
  ): Promise<ReturnType<ScreenRequests[Type]>> {
    const send = (message: object) => chrome.runtime.sendMessage(message);
    const reply = await this.#screen.evaluate(send, { type, payload });
    if (reply.error) throw new Error(reply.error.message);
    return reply.value;
  }

  /** Sends what the context menu or a shortcut would, which no driver can press. */
  async command<Type extends keyof FrameCommands>(
    page: Page,
    type: Type,
    ...[payload]: Parameters<FrameCommands[Type]>
  ): Promise<ReturnType<FrameCommands[Type]>> {
    const send = async (url: string, message: object) => {
      const tab = (await chrome.tabs.query({})).find((one) => one.url === url);
      return chrome.tabs.sendMessage(tab?.id ?? -1, message);
    };
    return (await this.#screen.evaluate(send, page.url(), { type, payload })).value;
  }

  async open(resource: string | Resource, url = `https://blog.test/${++this.#opened}`) {
    const page = this.#tabs[this.#tabsInUse++] ?? (await this.#newTab());
    await page.bringToFront();
    this.session.web.serve(url, resource);
    await page.goto(url, { timeout: 0 });
    return page;
  }

  async openPrivately(resource: string): Promise<Page> {
    const url = 'https://blog.test/private';
    this.session.web.serve(url, resource);
    await this.#screen.evaluate((at) => chrome.windows.create({ url: at, incognito: true }), url);
    const target = await this.session.browser.waitForTarget((one) => one.url() === url, {
      timeout: 0,
    });
    return target.asPage();
  }

  async startAfresh(): Promise<void> {
    await this.ask('importProfile', { name: 'profile.json', base64: this.#profile });
  }

  async #newTab(): Promise<Page> {
    const page = await this.session.browser.newPage();
    this.#tabs.push(page);
    // Firefox reports it when a strict CSP stops its own request for an icon.
    return page.on('pageerror', (error) => {
      if (!String(error).includes('favicon.ico')) this.errors.push(String(error));
    });
  }
}

/** The state of each comment in the document, in order. */
export function states(page: Page | Frame): Promise<(string | null)[]> {
  return page.$$eval('[data-softpedal]', (all) =>
    all.map((element) => element.getAttribute('data-softpedal')),
  );
}

export async function expectStates(page: Page | Frame, ...expected: string[]): Promise<void> {
  await expect.poll(() => states(page)).toEqual(expected);
}

export const VEIL = 'section[data-softpedal-widget]';

export const countVeils = (page: Page) => page.$$eval(VEIL, (all) => all.length);

/** Clicks the last button of the first veil: Show, or Hide once it is revealed. */
export async function clickToggle(page: Page): Promise<void> {
  const { x, y } = await page.$eval(VEIL, (veil) => {
    const { right, top, height } = veil.getBoundingClientRect();
    return { x: right - 20, y: top + height / 2 };
  });
  await page.mouse.click(x, y);
}

/** Lets the page paint twice, which is long enough for anything that happens before a paint. */
export function nextFrames(page: Page): Promise<unknown> {
  return page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
}
