// Serves the playground on loopback and, given a display, opens a browser with the extension.
import { join, resolve } from 'node:path';
import puppeteer, { type Browser } from 'puppeteer-core';
import { preview } from 'vite';
import { BROWSERS, type BrowserName, executablePath } from '../tests/e2e/support/browsers.ts';

const { DISPLAY, WAYLAND_DISPLAY, SOFTPEDAL_CACHE = '.' } = process.env;
const hasDisplay = process.platform !== 'linux' || Boolean(DISPLAY || WAYLAND_DISPLAY);

/** The browser gets a profile of its own, which keeps the answers from one run to the next. */
function start(name: BrowserName): Promise<Browser> {
  const options = {
    executablePath: executablePath(name),
    userDataDir: join(SOFTPEDAL_CACHE, `${name}-profile`),
    headless: false,
    defaultViewport: null,
  };
  if (name === 'firefox') {
    const extraPrefsFirefox = {
      'extensions.webextensions.keepStorageOnUninstall': true,
      'extensions.webextensions.keepUuidOnUninstall': true,
    };
    return puppeteer.launch({ ...options, browser: 'firefox', extraPrefsFirefox });
  }
  const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return puppeteer.launch({ ...options, pipe: true, enableExtensions: true, args });
}

async function openDemo(address: string): Promise<Browser | undefined> {
  for (const name of BROWSERS) {
    let browser: Browser | undefined;
    try {
      browser = await start(name);
      await browser.installExtension(resolve('dist', name));
      const [page = await browser.newPage()] = await browser.pages();
      await page.goto(address);
      return browser;
    } catch (error) {
      console.error(`Cannot open ${name}: ${(error as Error).message}`);
      await browser?.close();
    }
  }
  return undefined;
}

const server = await preview({
  configFile: false,
  appType: 'mpa',
  build: { outDir: 'dist/www' },
  preview: { host: '127.0.0.1' },
});
const playground = server.resolvedUrls?.local[0];
const demo = `${playground}demo.html`;
console.log(`\nPlayground: ${playground}\nDemo page for the extension: ${demo}\n`);

const browser = hasDisplay ? await openDemo(demo) : undefined;
if (browser) {
  console.log('Close the browser to stop.');
  browser.once('disconnected', () => server.close());
} else {
  console.log(`To load the extension in your own browser:
  Chromium: open chrome://extensions, turn on Developer mode, choose "Load unpacked", and pick
            ${resolve('dist/chromium')}
  Firefox:  open about:debugging#/runtime/this-firefox, choose "Load Temporary Add-on", and pick
            ${resolve('dist/firefox/manifest.json')}

Press Ctrl+C to stop.`);
}
