import { type Browser, browser } from 'wxt/browser';
import { createMenu } from './actions.ts';

export async function onInstalled({ reason }: Browser.runtime.InstalledDetails): Promise<void> {
  await createMenu();
  if (reason === 'install') await browser.tabs.create({ url: '/welcome.html' });
  if (!import.meta.env.FIREFOX) await startInOpenTabs();
}

/** Firefox does this itself. It fails, rightly, on pages that are closed to extensions. */
async function startInOpenTabs(): Promise<void> {
  const tabs = await browser.tabs.query({ url: ['http://*/*', 'https://*/*'], discarded: false });
  await Promise.allSettled(
    tabs.map(async ({ id = browser.tabs.TAB_ID_NONE }) => {
      const target = { tabId: id, allFrames: true };
      await browser.scripting.insertCSS({ target, files: ['/assets/content-style.css'] });
      await browser.scripting.executeScript({ target, files: ['/content-script.js'] });
    }),
  );
}
