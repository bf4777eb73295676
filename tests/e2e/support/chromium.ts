import puppeteer, { type Browser } from 'puppeteer-core';
import { type Driver, executablePath } from './browsers.ts';

async function changeSettings(browser: Browser, settings: object): Promise<void> {
  const page = await browser.newPage({ background: true });
  await page.goto('chrome://extensions');
  // Outside developer mode, an unpacked extension stays off once a change has reloaded it.
  await page.evaluate(
    'chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })',
  );
  await page.evaluate(
    `chrome.developerPrivate.updateExtensionConfiguration(${JSON.stringify(settings)})`,
  );
  await page.close();
}

export const chromium: Driver = {
  start: ({ profile, proxyPort, language }) =>
    puppeteer.launch({
      executablePath: executablePath('chromium'),
      userDataDir: profile,
      pipe: true,
      enableExtensions: true,
      env: { ...process.env, LANGUAGE: language },
      args: [
        `--proxy-server=127.0.0.1:${proxyPort}`,
        '--proxy-bypass-list=<-loopback>',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
        '--ignore-certificate-errors',
        `--accept-lang=${language}`,
        '--disable-component-update',
        '--disable-gpu',
        '--disable-quic',
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      ],
    }),

  extensionOrigin: async (_browser, id) => `chrome-extension://${id}`,

  async openExtensionPage(browser, url) {
    const page = await browser.newPage();
    await page.goto(url);
    return page;
  },

  async stopBackground(browser) {
    const page = await browser.newPage({ background: true });
    const devtools = await page.createCDPSession();
    await devtools.send('ServiceWorker.enable');
    await devtools.send('ServiceWorker.stopAllWorkers');
    await page.close();
  },

  setSiteAccess: (browser, extensionId, allowed) =>
    changeSettings(browser, { extensionId, hostAccess: allowed ? 'ON_ALL_SITES' : 'ON_CLICK' }),

  allowInPrivateWindows: (browser, extensionId) =>
    changeSettings(browser, { extensionId, incognitoAccess: true }),
};
