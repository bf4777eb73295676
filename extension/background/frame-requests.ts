// What the background does for content scripts.
import type { Decision } from 'softpedal/bare';
import { browser } from 'wxt/browser';
import { reasonNames } from '../../ui/reasons.ts';
import { type FrameRequests, type Handlers, RemoteError, type Verdict } from '../protocol.ts';
import { forSite, siteOf } from '../sites.ts';
import { Badge } from './badge.ts';
import { fetchAhead } from './core.ts';
import { Scheduler } from './scheduler.ts';
import type { Store } from './store.ts';

export function frameRequests(store: Store): Handlers<FrameRequests> {
  const scheduler = new Scheduler();
  const badge = new Badge();
  return {
    async loadFiltering(pageLanguage, { tab, frameId = 0 }) {
      if (pageLanguage !== undefined) fetchAhead(pageLanguage);
      if (tab?.id === undefined) throw new RemoteError('refused', 'this frame belongs to no tab');
      await browser.scripting.executeScript({
        target: { tabId: tab.id, frameIds: [frameId] },
        files: ['/filtering.js'],
        injectImmediately: true,
      });
    },

    async pageState(_, { tab }) {
      const { sites, veil } = (await store.filter()).settings();
      return {
        site: forSite(sites, siteOf(tab?.url)) ?? 'default',
        topHost: URL.parse(tab?.url ?? '')?.hostname ?? '',
        veil,
        privateWindow: tab?.incognito ?? false,
      };
    },

    decide({ comments, pageLanguage, urgent }) {
      fetchAhead(pageLanguage);
      return scheduler.map(comments, urgent, async (part) => {
        const texts = part.map(({ text }) => text);
        const authors = part.map(({ author }) => author);
        const filter = await store.filter();
        const decisions = await filter.decide(texts, { authors, pageLanguage, oversized: 'trim' });
        return decisions.map(verdict);
      });
    },

    correct: ({ text, hide, pageLanguage }) =>
      store.change((filter) =>
        filter.label(text, hide, { pageLanguage, source: 'correction', oversized: 'trim' }),
      ),

    teach({ selector }, { origin }) {
      const site = siteOf(origin);
      if (!site) throw new RemoteError('refused', 'this frame belongs to no site');
      return store.change((filter) => {
        const known = forSite(filter.settings().taught, site) ?? [];
        filter.configure({ taught: { [site]: [...new Set([...known, selector])] } });
      });
    },

    report: (report, sender) => badge.record(report, sender),
  };
}

/** Scores stay in the background: a page's process never holds them. */
function verdict({ hide, reason, language }: Decision): Verdict {
  return { hide, reason: reason && reasonNames[reason], unsupported: language === null };
}
