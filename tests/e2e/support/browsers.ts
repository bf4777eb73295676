import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser, Page } from 'puppeteer-core';

export const BROWSERS = ['chromium', 'firefox'] as const;
export type BrowserName = (typeof BROWSERS)[number];

export interface StartOptions {
  profile: string;
  proxyPort: number;
  language: string;
}

/** What has to be done differently in each browser. */
export interface Driver {
  start(options: StartOptions): Promise<Browser>;
  extensionOrigin(browser: Browser, id: string): Promise<string>;
  openExtensionPage(browser: Browser, url: string): Promise<Page>;
  stopBackground(browser: Browser, id: string): Promise<void>;
  /** Keys that a driver sends go to the page and never reach the browser's shortcuts. */
  pressShortcut(browser: Browser, id: string, command: string): Promise<void>;
  /** Does what the reader can do in the browser's own settings for the extension. */
  setSiteAccess(browser: Browser, id: string, allowed: boolean): Promise<void>;
  allowInPrivateWindows(browser: Browser, id: string): Promise<void>;
}

const COMMANDS = {
  chromium: ['chromium', 'chromium-browser', 'google-chrome'],
  firefox: ['firefox', 'firefox-esr'],
};

/** The browser that $CHROMIUM or $FIREFOX names, or else the one on the PATH. */
export function executablePath(name: BrowserName): string {
  const variable = name.toUpperCase();
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path =
    process.env[variable] ??
    COMMANDS[name].flatMap((command) => folders.map((at) => join(at, command))).find(existsSync);
  if (!path) throw new Error(`${name} is missing: install it, or set ${variable} to its path`);
  return path;
}
