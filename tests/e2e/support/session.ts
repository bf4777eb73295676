import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'puppeteer-core';
import type { BrowserName, Driver } from './browsers.ts';
import { chromium } from './chromium.ts';
import { firefox } from './firefox.ts';
import { type Resource, Web } from './web.ts';

export const DIST = fileURLToPath(new URL('../../../dist', import.meta.url));

const DRIVERS = { chromium, firefox };

export interface LaunchOptions {
  /** The folder of an unpacked extension, or false for none. By default the built one. */
  extension?: string | false;
  /** The language preferred for pages; in a Chromium with translations also its own. */
  language?: string;
}

/** Starts a headless browser with a fresh profile, which reaches nothing but its `web`. */
export async function launch(name: BrowserName, options: LaunchOptions = {}): Promise<Session> {
  const profile = await mkdtemp(join(tmpdir(), `softpedal-${name}-`));
  const settings = { extension: join(DIST, name), language: 'en-US', ...options };
  const session = new Session(name, await Web.start(), profile, settings);
  try {
    await session.restart();
    if (settings.extension) await session.welcomePage();
  } catch (error) {
    await session.close();
    throw error;
  }
  return session;
}

export class Session {
  browser!: Browser;
  /** Such as `moz-extension://…`, without a final slash. */
  extensionOrigin = '';
  #extensionId = '';
  readonly #driver: Driver;

  constructor(
    readonly name: BrowserName,
    readonly web: Web,
    private readonly profile: string,
    private readonly options: Required<LaunchOptions>,
  ) {
    this.#driver = DRIVERS[name];
  }

  /** Opens `url` in a new tab, first serving `resource` there if one is given. */
  async open(url: string, resource?: string | Resource): Promise<Page> {
    if (resource !== undefined) this.web.serve(url, resource);
    const page = await this.browser.newPage();
    await page.goto(url);
    return page;
  }

  /** Opens a page of the extension, such as `popup.html`, in a new tab. */
  openExtensionPage(path: string): Promise<Page> {
    return this.#driver.openExtensionPage(this.browser, `${this.extensionOrigin}/${path}`);
  }

  /** The tabs that show an extension's page. In Firefox `page.url()` does not know of them. */
  async findExtensionPages(path: string): Promise<Page[]> {
    const pages = await this.browser.pages();
    const urls = await Promise.all(
      pages.map((page) => page.evaluate(() => location.href).catch(() => '')),
    );
    return pages.filter((_, index) => urls[index]?.startsWith(`${this.extensionOrigin}/${path}`));
  }

  /** The tab that opens on install. `launch` waits for it, or it could take the focus later. */
  async welcomePage(): Promise<Page> {
    const deadline = Date.now() + 60_000;
    while (Date.now() < deadline) {
      const [page] = await this.findExtensionPages('welcome.html');
      if (page) return page;
      await setTimeout(100);
    }
    throw new Error('The welcome page did not open');
  }

  /** Stops the background as the browser does when it is idle. The next event starts it again. */
  stopBackground(): Promise<void> {
    return this.#driver.stopBackground(this.browser, this.#extensionId);
  }

  /** Runs one of the manifest's `commands` on the tab in front. */
  pressShortcut(command: string): Promise<void> {
    return this.#driver.pressShortcut(this.browser, this.#extensionId, command);
  }

  setSiteAccess(allowed: boolean): Promise<void> {
    return this.#driver.setSiteAccess(this.browser, this.#extensionId, allowed);
  }

  /** The extension is reloaded, which closes its pages. */
  allowInPrivateWindows(): Promise<void> {
    return this.#driver.allowInPrivateWindows(this.browser, this.#extensionId);
  }

  /** Loads the extension from `folder`; over a running copy from that folder, it is an update. */
  async installExtension(folder: string): Promise<void> {
    this.#extensionId = await this.browser.installExtension(folder);
    this.extensionOrigin = await this.#driver.extensionOrigin(this.browser, this.#extensionId);
  }

  /** Quits the browser and starts it again on the same profile. */
  async restart(): Promise<void> {
    const { extension, language } = this.options;
    await this.browser?.close();
    this.browser = await this.#driver.start({
      profile: this.profile,
      proxyPort: this.web.port,
      language,
    });
    if (extension) await this.installExtension(extension);
  }

  async close(): Promise<void> {
    await this.browser?.close();
    this.web.close();
    await rm(this.profile, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** Saves dist/screenshots/NAME.png and returns its path. */
export async function screenshot(page: Page, name: string, fullPage = false): Promise<string> {
  const path = `${DIST}/screenshots/${name}.png` as const;
  await mkdir(join(DIST, 'screenshots'), { recursive: true });
  await page.bringToFront();
  await page.screenshot({ path, fullPage });
  return path;
}
