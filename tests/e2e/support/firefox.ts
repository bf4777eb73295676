import { setTimeout } from 'node:timers/promises';
import puppeteer, { type Browser } from 'puppeteer-core';
import { type Driver, executablePath } from './browsers.ts';

interface BidiConnection {
  send<Result>(method: string, parameters: object): Promise<{ result: Result }>;
}

/** Evaluates in Firefox's own window, as WebDriver has no commands for an add-on's innards. */
async function evaluatePrivileged(browser: Browser, expression: string): Promise<unknown> {
  const { connection } = browser as Browser & { connection: BidiConnection };
  const tree = await connection.send<{ contexts: { context: string; url: string }[] }>(
    'browsingContext.getTree',
    { 'moz:scope': 'chrome' },
  );
  // The other windows hold backgrounds, and go away with them.
  const window = tree.result.contexts.find(({ url }) => url.endsWith('/browser.xhtml'));
  const { result } = await connection.send<{
    result?: { value: unknown };
    exceptionDetails?: { text: string };
  }>('script.evaluate', {
    expression,
    target: { context: window?.context },
    awaitPromise: true,
  });
  if (result.exceptionDetails) throw new Error(result.exceptionDetails.text);
  return result.result?.value;
}

const policy = (id: string) => `WebExtensionPolicy.getByID(${JSON.stringify(id)})`;

function changePermissions(browser: Browser, id: string, verb: 'add' | 'remove', which: object) {
  const module =
    "ChromeUtils.importESModule('resource://gre/modules/ExtensionPermissions.sys.mjs')";
  const permissions = JSON.stringify({ permissions: [], origins: [], ...which });
  const call = `${verb}(${JSON.stringify(id)}, ${permissions}, ${policy(id)}.extension)`;
  return evaluatePrivileged(browser, `${module}.ExtensionPermissions.${call}`);
}

export const firefox: Driver = {
  start: ({ profile, proxyPort, language }) =>
    puppeteer.launch({
      browser: 'firefox',
      executablePath: executablePath('firefox'),
      userDataDir: profile,
      acceptInsecureCerts: true,
      args: ['--remote-allow-system-access'],
      timeout: 90_000,
      extraPrefsFirefox: {
        'network.proxy.type': 1,
        'network.proxy.http': '127.0.0.1',
        'network.proxy.http_port': proxyPort,
        'network.proxy.ssl': '127.0.0.1',
        'network.proxy.ssl_port': proxyPort,
        'network.proxy.allow_bypass': false,
        'network.proxy.allow_hijacking_localhost': true,
        'network.proxy.failover_direct': false,
        'network.dns.forceResolve': '127.0.0.1',
        'network.trr.mode': 5,
        'network.captive-portal-service.enabled': false,
        'network.connectivity-service.enabled': false,
        'devtools.jsonview.enabled': false,
        'dom.ipc.processPrelaunch.enabled': false,
        'intl.accept_languages': language,
        // A temporary add-on is uninstalled at exit; a reader's add-on keeps its storage.
        'extensions.webextensions.keepStorageOnUninstall': true,
        'extensions.webextensions.keepUuidOnUninstall': true,
      },
    }),

  async extensionOrigin(browser, id) {
    const host = await evaluatePrivileged(browser, `${policy(id)}.mozExtensionHostname`);
    return `moz-extension://${host}`;
  },

  async openExtensionPage(browser, url) {
    const page = await browser.newPage();
    // Firefox reports no navigation events for an add-on's pages, so `goto` never resolves.
    page.goto(url, { timeout: 0 }).catch(() => {});
    const loaded = () =>
      location.protocol === 'moz-extension:' && document.readyState === 'complete';
    while (!(await page.evaluate(loaded).catch(() => page.isClosed()))) await setTimeout(50);
    return page;
  },

  async stopBackground(browser, id) {
    const options = '{ ignoreDevToolsAttached: true, disableResetIdleForTest: true }';
    await evaluatePrivileged(browser, `${policy(id)}.extension.terminateBackground(${options})`);
  },

  async pressShortcut(browser, id, command) {
    const shortcuts = `${policy(id)}.extension.shortcuts`;
    await evaluatePrivileged(browser, `${shortcuts}.onCommand(${JSON.stringify(command)})`);
  },

  async setSiteAccess(browser, id, allowed) {
    const origins = ['http://*/*', 'https://*/*'];
    await changePermissions(browser, id, allowed ? 'add' : 'remove', { origins });
  },

  async allowInPrivateWindows(browser, id) {
    const permissions = ['internal:privateBrowsingAllowed'];
    await changePermissions(browser, id, 'add', { permissions });
    const reload = `AddonManager.getAddonByID(${JSON.stringify(id)}).then((addon) => addon.reload())`;
    await evaluatePrivileged(browser, reload);
  },
};
