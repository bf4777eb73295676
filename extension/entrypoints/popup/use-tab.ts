// The tab under the popup, and what its frames report while the popup is open.
import { useEffect, useState } from 'preact/hooks';
import { type Browser, browser } from 'wxt/browser';
import { type FrameReport, frameCaller, type Sender } from '../../protocol.ts';

export interface OpenTab {
  id: number;
  url: string | undefined;
  frames: ReadonlyMap<number, FrameReport>;
  /** No content script answers: the page is older than the extension, or closed to it. */
  silent: boolean;
}

export function useTab({ id = browser.tabs.TAB_ID_NONE, url }: Browser.tabs.Tab): OpenTab {
  const [frames, setFrames] = useState<OpenTab['frames']>(new Map());
  const [silent, setSilent] = useState(false);
  useEffect(() => {
    // Reports are addressed to the background, which answers them; the popup only listens in.
    const listen = (message: { type: string; payload: FrameReport }, sender: Sender) => {
      if (message.type !== 'report' || sender.tab?.id !== id) return;
      setSilent(false);
      setFrames((known) => new Map(known).set(sender.frameId ?? 0, message.payload));
    };
    browser.runtime.onMessage.addListener(listen);
    frameCaller(id)('sendReport').catch(() => setSilent(true));
    return () => browser.runtime.onMessage.removeListener(listen);
  }, [id]);
  return { id, url, frames, silent };
}
