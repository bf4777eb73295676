import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { listenForActions } from '../background/actions.ts';
import { frameRequests } from '../background/frame-requests.ts';
import { onInstalled } from '../background/installed.ts';
import { screenRequests } from '../background/screen-requests.ts';
import { Store } from '../background/store.ts';
import { announceProfileChange } from '../background/tabs.ts';
import { type FrameRequests, serve } from '../protocol.ts';
import type { ScreenRequests } from '../screen-protocol.ts';

// Only listeners that are added in this first turn wake a stopped background.
export default defineBackground(() => {
  const store = new Store(announceProfileChange);
  serve<FrameRequests>(frameRequests(store));
  serve<ScreenRequests>(screenRequests(store));
  listenForActions(store);
  browser.runtime.onInstalled.addListener(onInstalled);
});
