import { browser } from 'wxt/browser';
import { type Caller, type FrameCommands, frameCaller } from '../protocol.ts';

/** Sends a command whose answer does not matter. Many tabs have no content script to hear it. */
export function tell(
  tabId: number | undefined,
  command: (call: Caller<FrameCommands>) => Promise<unknown>,
  frameId?: number,
): void {
  if (tabId !== undefined) command(frameCaller(tabId, frameId)).catch(() => {});
}

export async function announceProfileChange(): Promise<void> {
  for (const tab of await browser.tabs.query({ discarded: false })) {
    tell(tab.id, (call) => call('profileChanged'));
  }
}
