// The number of hidden comments on the toolbar button. Counts live in memory only.
import { browser } from 'wxt/browser';
import type { FrameReport, Sender } from '../protocol.ts';
import { tally } from '../tally.ts';
import { tell } from './tabs.ts';

const COLOUR = '#0d6b5d';
const TROUBLE = '!';

export class Badge {
  readonly #tabs = new Map<number, { url?: string; frames: Map<number, FrameReport> }>();

  constructor() {
    void browser.action.setBadgeBackgroundColor({ color: COLOUR });
    void browser.action.setBadgeTextColor({ color: '#ffffff' });
  }

  async record(report: FrameReport, { tab, frameId = 0 }: Sender): Promise<void> {
    if (tab?.id === undefined) return;
    let counts = this.#tabs.get(tab.id);
    if (!counts || counts.url !== tab.url) {
      // A new page, or the background was stopped and has forgotten the tab's other frames.
      counts = { url: tab.url, frames: new Map() };
      this.#tabs.set(tab.id, counts);
      tell(tab.id, (call) => call('sendReport'));
    }
    counts.frames.set(frameId, report);
    await browser.action
      .setBadgeText({ tabId: tab.id, text: badgeText(tally(counts.frames)) })
      // The last report of a tab comes as it closes.
      .catch(() => this.#tabs.delete(tab.id as number));
  }
}

/** Asks the reader to open the popup, which says what is wrong. A new page clears it. */
export function flagTab(tabId: number | undefined): Promise<void> {
  return browser.action.setBadgeText({ tabId, text: TROUBLE });
}

function badgeText({ hidden, trouble }: FrameReport): string {
  if (trouble === 'failed') return TROUBLE;
  if (hidden > 999) return '999+';
  return hidden > 0 ? String(hidden) : '';
}
