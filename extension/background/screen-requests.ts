// What the background does for the extension's own pages.
import { browser } from 'wxt/browser';
import { type Handlers, RemoteError, type Sender } from '../protocol.ts';
import type { ScreenRequests } from '../screen-protocol.ts';
import { inspectPack } from './core.ts';
import type { Store } from './store.ts';

export function screenRequests(store: Store): Handlers<ScreenRequests> {
  return forOwnPagesOnly({
    async overview() {
      const { filter, unreadable } = await store.state();
      const answers = filter.answers().length;
      return { settings: filter.settings(), answers, languages: filter.languages(), unreadable };
    },

    nextQuestion: async ({ language, skip }) =>
      (await store.filter()).nextQuestion(language, { skip }),

    standing: async (language) => (await store.filter()).standing(language),

    answers: async () => (await store.filter()).answers(),

    label: ({ text, hide, ...options }) =>
      store.change((filter) => filter.label(text, hide, options)),

    unlabel: (texts) =>
      store.change((filter) => Promise.all(texts.map((text) => filter.unlabel(text)))),

    configure: (change) => store.change((filter) => filter.configure(change)),

    editList: ({ list, side, add = [], remove = [] }) =>
      store.change((filter) => {
        const entries = new Set([...filter.settings()[list][side], ...add]);
        for (const entry of remove) entries.delete(entry);
        filter.configure({ [list]: { [side]: [...entries] } });
      }),

    async exportProfile() {
      // What is stored, so that a profile which cannot be opened can still be rescued.
      const { profile, filter } = await store.state();
      return profile ?? filter.exportProfile();
    },

    importProfile: ({ base64 }) => store.replaceProfile(Uint8Array.fromBase64(base64)),

    erase: () => store.erase(),

    async packs() {
      const { filter, ownPacks } = await store.state();
      const describe = async (language: string) => ({
        language,
        file: ownPacks[language] ?? null,
        info: await filter.packInfo(language).catch(() => null),
      });
      return Promise.all(filter.languages().map(describe));
    },

    async addPack(file) {
      const info = await inspectPack(Uint8Array.fromBase64(file.base64));
      await store.setOwnPack(info.language, file);
      return info;
    },

    removePack: (language) => store.setOwnPack(language, null),
  });
}

/** A content script shares its process with a web page, so it gets no say over the profile. */
function forOwnPagesOnly(handlers: Handlers<ScreenRequests>): Handlers<ScreenRequests> {
  const guarded = Object.entries(handlers).map(([type, handler]) => [
    type,
    (payload: never, sender: Sender) => {
      if (sender.url?.startsWith(browser.runtime.getURL('/'))) return handler(payload, sender);
      throw new RemoteError('refused', `only the extension's own pages may ask for ${type}`);
    },
  ]);
  return Object.fromEntries(guarded);
}
