// The content script of one frame: whether to filter here, and the talk with the background.
import { browser } from 'wxt/browser';
import {
  askBackground,
  type FrameCommands,
  type FrameReport,
  type PageState,
  serve,
} from '../protocol.ts';
import { Comments } from './comments.ts';
import { Corrections } from './corrections.ts';
import { isPrivateHost, isPrivatePage } from './left-alone.ts';
import { pointAtComment, stopPointing } from './pointing.ts';
import { Search } from './search.ts';

const REPORT_DELAY_MS = 150;
const NOTHING = { found: 0, hidden: 0, unsupported: 0 };

export class Frame {
  /** Until it comes, comments are held back as on any site. */
  #state: PageState | undefined;
  #stateRequest: Promise<void> | undefined;
  #searching: AbortController | undefined;
  #reportTimer: ReturnType<typeof setTimeout> | undefined;
  #lastReport = JSON.stringify(NOTHING);
  readonly #whileLeftAlone = new MutationObserver(() => this.#reconsider());

  readonly #comments: Comments = new Comments({
    decide: async (comments, urgent) => {
      await this.#knowState();
      if (!this.#searching) return [];
      return askBackground('decide', { comments, urgent, pageLanguage: pageLanguage() });
    },
    correct: (comment, hide) => this.#corrections.mark(comment, hide),
    veilStyle: () => this.#state?.veil ?? 'collapse',
    countsChanged: () => this.#reportSoon(),
  });

  readonly #corrections = new Corrections(this.#comments, {
    isPrivateWindow: () => this.#state?.privateWindow ?? false,
    store: (text, hide) => askBackground('correct', { text, hide, pageLanguage: pageLanguage() }),
  });

  start(): void {
    serve<FrameCommands>({
      profileChanged: () => this.#refresh(),
      sendReport: () => this.#report(true),
      listHidden: () =>
        this.#comments.all.flatMap(({ text, verdict }) =>
          text && verdict?.hide ? { text, reason: verdict.reason } : [],
        ),
      revealAll: () => this.#comments.toggleAll(),
      mark: ({ hide, at }) => this.#corrections.markAt(at, hide),
      startPointing: () => pointAtComment((selector) => askBackground('teach', { selector })),
    });
    addEventListener('pagehide', () => this.#send(NOTHING, false));
    // A page in the back-forward cache hears of no changes to the profile.
    addEventListener('pageshow', ({ persisted, isTrusted }) => {
      if (persisted && isTrusted) this.#refresh();
    });
    this.#knowState().catch(() => {});
    this.#reconsider();
  }

  /** A failed request is not kept, so the next batch of comments tries again. */
  #knowState(): Promise<void> {
    this.#stateRequest ??= askBackground('pageState').then(
      (state) => this.#adopt(state),
      (error) => {
        this.#stateRequest = undefined;
        throw error;
      },
    );
    return this.#stateRequest;
  }

  #adopt(state: PageState): void {
    const before = this.#state?.taught ?? [];
    this.#state = state;
    if (before.join() !== state.taught.join()) {
      this.#stopSearching();
      for (const comment of this.#comments.all) {
        if (!comment.rule.comment) this.#comments.drop(comment);
      }
    }
    this.#reconsider();
  }

  #refresh(): void {
    stopPointing();
    this.#stateRequest = undefined;
    this.#knowState().catch(() => {});
    this.#comments.rejudge();
  }

  #isLeftAlone(): boolean {
    const { site = 'default', topHost = '' } = this.#state ?? {};
    return site === 'default' && (isPrivateHost(topHost) || isPrivatePage());
  }

  /**
   * Starts or stops filtering as the site, the address and the extension's own life demand.
   * Tells whether the search that was running goes on.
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
    if (isOrphaned()) this.#comments.release();
    else for (const comment of this.#comments.all) this.#comments.drop(comment);
    // An app can go from private messages to a public thread without loading a page.
    if (wanted) this.#whileLeftAlone.observe(document, { childList: true, subtree: true });
    return false;
  }

  #startSearching(): void {
    this.#searching = new AbortController();
    const { signal } = this.#searching;
    new Search(this.#comments, this.#state?.taught ?? [], () => this.#reconsider(), signal).start();
    this.#corrections.listen(signal);
  }

  #stopSearching(): void {
    this.#searching?.abort();
    this.#searching = undefined;
  }

  #reportSoon(): void {
    this.#reportTimer ??= setTimeout(() => {
      this.#reportTimer = undefined;
      this.#report(false);
    }, REPORT_DELAY_MS);
  }

  #report(always: boolean): void {
    this.#send(
      { ...this.#comments.report(), ...(this.#isLeftAlone() && { leftAlone: true }) },
      always,
    );
  }

  #send(report: FrameReport, always: boolean): void {
    const json = JSON.stringify(report);
    if (json === this.#lastReport && !always) return;
    this.#lastReport = json;
    askBackground('report', report).catch(() => {});
  }
}

/** After the extension is updated or turned off, Chromium leaves this script running. */
const isOrphaned = () => !browser.runtime?.id;

const pageLanguage = () => document.documentElement?.lang || null;
