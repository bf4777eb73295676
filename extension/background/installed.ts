import { type Browser, browser } from 'wxt/browser';
import { frameCaller } from '../protocol.ts';
import { createMenu } from './actions.ts';
import { flagTab } from './badge.ts';

export async function onInstalled({ reason }: Browser.runtime.InstalledDetails): Promise<void> {
  await createMenu();
  if (reason === 'install') await browser.tabs.create({ url: '/welcome.html' });
  if (reason === 'update' && !import.meta.env.FIREFOX) await flagCutOffTabs();
}

/** An update stops the filtering in Chromium's open tabs, which must not go unnoticed. */
async function flagCutOffTabs(): Promise<void> {
  const tabs = await browser.tabs.query({ url: ['http://*/*', 'https://*/*'], discarded: false });
  await Promise.allSettled(
    tabs.map(({ id = browser.tabs.TAB_ID_NONE }) =>
      frameCaller(id)('sendReport').catch(() => flagTab(id)),
    ),
  );
}
