// The extension from the inside, for arranging a test and checking what was stored.
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect } from 'vitest';
import type { browser } from 'wxt/browser';
import type { Caller } from '../../../extension/protocol.ts';
import type { ScreenRequests } from '../../../extension/screen-protocol.ts';
import { evaluateInWorker } from '../support/chromium.ts';
import { type BrowserName, launch, type Session, STRICT_CSP } from '../support/index.ts';
import { expectCount } from './screen.ts';

/** Both browsers have the promise-based API under this name in an extension's pages. */
declare const chrome: typeof browser;

export const KIND = 'Thanks, that helped a lot.';
export const VICIOUS = 'Shut up, you fucking idiot, you are a worthless piece of shit.';
export const RUSSIAN = 'Большое спасибо за интересную статью, очень помогло.';

export class Extension {
  session!: Session;
  /** A page of the extension that loads no screen, and so takes no part in a test. */
  inside!: Page;

  /** One browser for all tests of the enclosing `describe`. */
  static forSuite(name: BrowserName, folder?: () => string): Extension {
    const extension = new Extension();
    beforeAll(async () => {
      extension.session = await launch(name, folder && { extension: folder() });
      await extension.openInside();
    });
    afterAll(() => extension.session?.close());
    return extension;
  }

  async openInside(): Promise<void> {
    this.inside = await this.session.openExtensionPage(BLANK_PAGE);
  }

  readonly ask = (async (type: string, payload: unknown) => {
    const reply = await this.inside.evaluate((message) => chrome.runtime.sendMessage(message), {
      type,
      payload,
    });
    if (reply.error) throw Object.assign(new Error(reply.error.message), reply.error);
    return reply.value;
  }) as Caller<ScreenRequests>;

  /** Erases the profile, and closes every tab of the last test. */
  async reset(): Promise<void> {
    const others = (await this.session.browser.pages()).filter((page) => page !== this.inside);
    await Promise.all(others.map((page) => page.close()));
    await this.ask('erase');
  }

  stored(): Promise<Record<string, unknown>> {
    return this.inside.evaluate(() => chrome.storage.local.get(null));
  }

  /** Puts these values into the store behind the background's back, and stops the background. */
  async plant(values: Record<string, unknown>): Promise<void> {
    await this.inside.evaluate((values) => chrome.storage.local.set(values), values);
    await this.session.stopBackground();
  }

  /** Makes every write fail, as on a full disk, until the background is next stopped. */
  async fillStore(): Promise<void> {
    await this.ask('overview');
    const fill = `chrome.storage.local.set = browser.storage.local.set =
      () => Promise.reject(new Error('QUOTA_BYTES quota exceeded'))`;
    if (this.session.name === 'firefox') {
      await this.inside.evaluate(
        `browser.runtime.getBackgroundPage().then(({ chrome, browser }) => void (${fill}))`,
      );
    } else {
      await evaluateInWorker(this.session.browser, fill);
    }
  }

  /** Opens a blog post with these comments, and waits until each is decided. */
  async openBlog(url: string, comments: string[]): Promise<Page> {
    const page = await this.session.open(url, { body: blog(comments), csp: STRICT_CSP });
    await expectCount(page, '[data-softpedal]:not([data-softpedal=pending])').toBe(comments.length);
    return page;
  }

  /** Opens the popup in a tab of its own, as it would open over `page`. */
  async openPopup(page: Page): Promise<Page> {
    const popup = await this.session.openExtensionPage(BLANK_PAGE);
    await page.bringToFront();
    await popup.evaluate(() => location.assign('/popup.html')).catch(() => {});
    await expect.poll(() => popup.evaluate(() => !!document.querySelector('.popup'))).toBe(true);
    await popup.bringToFront();
    return popup;
  }

  badge(url: string): Promise<string> {
    return this.inside.evaluate(async (url) => {
      const [tab] = await chrome.tabs.query({ url });
      return chrome.action.getBadgeText({ tabId: tab?.id });
    }, url);
  }
}

export const BLANK_PAGE = '_locales/en/messages.json';

export function blog(comments: string[]): string {
  const escaped = (text: string) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  const items = comments.map(
    (text, position) => `<li class="comment" id="comment-${position}"><article class="comment-body">
      <footer class="comment-meta"><div class="comment-author"><b class="fn">writer${position}</b></div>
      <time datetime="2026-03-09">9 March</time></footer>
      <div class="comment-content"><p>${escaped(text)}</p></div></article></li>`,
  );
  return `<!doctype html><html lang="en"><title>A post</title><h1>A post</h1>
    <div id="comments" class="comments-area"><ol class="comment-list">${items.join('')}</ol></div>`;
}

/** For each comment of a blog post, whether it is hidden; polled until the assertion holds. */
export function expectHidden(page: Page) {
  return expect.poll(() =>
    page.evaluate(() =>
      [...document.querySelectorAll('.comment-content')].map((comment) =>
        comment.matches('[data-softpedal=hidden], :has([data-softpedal=hidden])'),
      ),
    ),
  );
}
