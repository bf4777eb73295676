// The context menu and the keyboard shortcuts, which offer the same actions.
import { type Browser, browser } from 'wxt/browser';
import { forSite, siteOf } from '../sites.ts';
import { flagTab } from './badge.ts';
import type { Store } from './store.ts';
import { tell } from './tabs.ts';

/** Each is also the name of its message in locales/ and, if it has keys, of its command. */
const ACTIONS = ['markHide', 'markFine', 'revealAll', 'pointAtComment', 'togglePause'] as const;
type Action = (typeof ACTIONS)[number];

export function listenForActions(store: Store): void {
  browser.contextMenus.onClicked.addListener(({ menuItemId, frameId = 0 }, tab) =>
    perform(store, menuItemId as Action, tab, frameId),
  );
  browser.commands.onCommand.addListener((command, tab) => perform(store, command as Action, tab));
}

export async function createMenu(): Promise<void> {
  await browser.contextMenus.removeAll();
  for (const id of ACTIONS) {
    browser.contextMenus.create({
      id,
      title: browser.i18n.getMessage(id),
      contexts: ['page', 'frame', 'selection', 'link'],
      documentUrlPatterns: ['http://*/*', 'https://*/*'],
    });
  }
}

/** `clickedFrame` is missing when a shortcut was pressed. */
function perform(store: Store, action: Action, tab?: Browser.tabs.Tab, clickedFrame?: number) {
  const at = clickedFrame === undefined ? 'focus' : 'menu';
  switch (action) {
    case 'markHide':
    case 'markFine':
      return tell(
        tab?.id,
        (call) => call('mark', { hide: action === 'markHide', at }),
        clickedFrame,
      );
    case 'revealAll':
      return tell(tab?.id, (call) => call('revealAll'));
    case 'pointAtComment':
      return tell(tab?.id, (call) => call('startPointing'));
    case 'togglePause':
      return togglePause(store, tab).catch(() => flagTab(tab?.id));
  }
}

async function togglePause(store: Store, tab?: Browser.tabs.Tab): Promise<void> {
  const site = siteOf(tab?.url);
  if (!site) return;
  await store.change((filter) => {
    const paused = forSite(filter.settings().sites, site) === 'paused';
    filter.configure({ sites: { [site]: paused ? null : 'paused' } });
  });
}
