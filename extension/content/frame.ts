// The content script of one frame: whether to filter here, and the talk with the background.
import { browser } from 'wxt/browser';
import {
  askBackground,
  type FrameCommands,
  type FrameReport,
  type PageState,
  serve,
} from '../protocol.ts';
import { forSite, siteOf } from '../sites.ts';
import { Comments } from './comments.ts';
import { isOrphaned } from './dom.ts';
import type { Filtering } from './filtering/filtering.ts';
import { isPrivateHost, isPrivatePage } from './left-alone.ts';
import { Search } from './search.ts';

declare global {
  /** Set by filtering.js, in the content scripts' own world. */
  var SoftpedalFiltering: typeof Filtering;
}

const REPORT_DELAY_MS = 150;
const NOTHING = { found: 0, hidden: 0, unsupported: 0 };

export class Frame {
  /** Asked for only once it matters, so that a page without comments wakes no background. */
  #state: PageState | undefined;
  #taught: string[] = [];
  #filtering: Promise<Filtering> | undefined;
  #searching: AbortController | undefined;
  #reportTimer: ReturnType<typeof setTimeout> | undefined;
  #lastReport = JSON.stringify(NOTHING);
  readonly #whileLeftAlone = new MutationObserver(() => this.#reconsider());
  readonly #comments = new Comments(
    () => this.#loadFiltering(),
    () => this.#reportSoon(),
  );

  /** Whether this page is left alone is asked only once the search has something to read. */
  start(): void {
    serve<FrameCommands>({
      profileChanged: () => this.#refresh(),
      sendReport: () => this.#send(this.#report(), true),
      listHidden: () =>
        this.#comments.all.flatMap(({ text, verdict }) =>
          text && verdict?.hide ? { text, reason: verdict.reason } : [],
        ),
      revealAll: async () => (await this.#filtering)?.toggleAll(),
      mark: async ({ hide, at }) => {
        if (at === 'menu' || document.hasFocus()) (await this.#loadFiltering()).markAt(at, hide);
      },
      startPointing: async () => (await this.#loadFiltering()).startPointing(),
    });
    addEventListener('pagehide', ({ isTrusted }) => isTrusted && this.#send(NOTHING));
    // A page in the back-forward cache hears of no changes to the profile.
    addEventListener('pageshow', ({ persisted, isTrusted }) => {
      if (persisted && isTrusted) this.#refresh().catch(ignore);
    });
    this.#readTaught().catch(ignore);
    this.#startSearching();
  }

  /** A failure is not kept, so the next comment tries again. */
  #loadFiltering(): Promise<Filtering> {
    this.#filtering ??= Promise.all([
      askBackground('loadFiltering', document.documentElement.lang),
      this.#readState(),
    ]).then(
      ([, state]) => new SoftpedalFiltering(this.#comments, state),
      (error) => {
        this.#filtering = undefined;
        throw error;
      },
    );
    return this.#filtering;
  }

  async #readState(): Promise<PageState> {
    const state = await askBackground('pageState');
    this.#state = state;
    this.#reconsider();
    return state;
  }

  async #readTaught(): Promise<void> {
    const stored = await browser.storage.local.get<{ taught?: Record<string, string[]> }>('taught');
    const taught = forSite(stored.taught ?? {}, siteOf(origin)) ?? [];
    if (taught.join() === this.#taught.join()) return;
    this.#taught = taught;
    this.#stopSearching();
    for (const comment of this.#comments.all)
      if (!comment.rule.comment) this.#comments.drop(comment);
    this.#reconsider();
  }

  async #refresh(): Promise<void> {
    await this.#readTaught();
    const hasComments = this.#comments.count > 0;
    if (!this.#state && !hasComments) return;
    const filtering = await (hasComments ? this.#loadFiltering() : this.#filtering);
    const state = await this.#readState();
    filtering?.profileChanged(state);
  }

  #isLeftAlone(): boolean {
    const { site = 'default', topHost = '' } = this.#state ?? {};
    return site === 'default' && (isPrivateHost(topHost) || isPrivatePage());
  }

  /**
   * Starts or stops the search as the site, the address and the extension's own life demand.
   * Tells whether the one that was running goes on.
   */
  #reconsider(): boolean {
    this.#whileLeftAlone.disconnect();
    const wanted = !isOrphaned() && this.#state?.site !== 'paused';
    if (wanted && !this.#isLeftAlone()) {
      if (this.#searching) return true;
      this.#startSearching();
      return false;
    }
    this.#stopSearching();
    // An orphan keeps its veils, whose Show buttons still work.
    if (isOrphaned()) this.#comments.giveUp('failed');
    else for (const comment of this.#comments.all) this.#comments.drop(comment);
    if (wanted) this.#waitWhileLeftAlone();
    return false;
  }

  #waitWhileLeftAlone(): void {
    // An app can go from private messages to a public thread without loading a page.
    this.#whileLeftAlone.observe(document, { childList: true, subtree: true });
    if (this.#state) return;
    // The reader may have turned filtering on for this site.
    this.#state = { site: 'default', topHost: '', veil: 'collapse', privateWindow: false };
    this.#readState().catch(ignore);
  }

  #startSearching(): void {
    this.#searching = new AbortController();
    const { signal } = this.#searching;
    new Search(this.#comments, this.#taught, () => this.#reconsider(), signal).start();
  }

  #stopSearching(): void {
    this.#searching?.abort();
    this.#searching = undefined;
  }

  #reportSoon(): void {
    this.#reportTimer ??= setTimeout(() => {
      this.#reportTimer = undefined;
      this.#send(this.#report());
    }, REPORT_DELAY_MS);
  }

  #report(): FrameReport {
    return { ...this.#comments.report(), ...(this.#isLeftAlone() && { leftAlone: true }) };
  }

  #send(report: FrameReport, evenIfSame = false): void {
    const json = JSON.stringify(report);
    if (json === this.#lastReport && !evenIfSame) return;
    this.#lastReport = json;
    askBackground('report', report).catch(ignore);
  }
}

/** For failures that leave the page as it is, and must not end up in its console. */
const ignore = () => {};
