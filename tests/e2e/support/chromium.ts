import puppeteer, { type Browser, type Target } from 'puppeteer-core';
import { type Driver, executablePath } from './browsers.ts';

const isWorker = (target: Target) => target.type() === 'service_worker';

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

/** The background must be running. */
export async function evaluateInWorker(browser: Browser, expression: string): Promise<void> {
  const target = await browser.waitForTarget(isWorker);
  const devtools = await target.createCDPSession();
  const { exceptionDetails } = await devtools.send('Runtime.evaluate', {
    expression,
    awaitPromise: true,
  });
  await devtools.detach();
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description);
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

  pressShortcut: (browser, _id, command) =>
    evaluateInWorker(
      browser,
      `chrome.tabs.query({ active: true })
        .then(([tab]) => chrome.commands.onCommand.dispatch(${JSON.stringify(command)}, tab))`,
    ),

  setSiteAccess: (browser, extensionId, allowed) =>
    changeSettings(browser, { extensionId, hostAccess: allowed ? 'ON_ALL_SITES' : 'ON_CLICK' }),

  async allowInPrivateWindows(browser, extensionId) {
    const before = browser.targets();
    await changeSettings(browser, { extensionId, incognitoAccess: true });
    await browser.waitForTarget((target) => isWorker(target) && !before.includes(target));
  },
};
