// Every message between a page's content script and the rest of the extension.
// Pages cannot send any of these: the manifest has no `externally_connectable`.
import { browser } from 'wxt/browser';

export type VeilStyle = 'collapse' | 'blur' | 'dim';

export interface PageState {
  /** The reader's choice for the site in the address bar; `enabled` overrides "left alone by default". */
  site: 'default' | 'paused' | 'enabled';
  /** The host in the address bar, which a cross-origin frame cannot see for itself. */
  topHost: string;
  veil: VeilStyle;
  /** In a private window the reader must be told that marking a comment stores it. */
  privateWindow: boolean;
}

export interface Comment {
  text: string;
  author: string | null;
}

export interface Verdict {
  hide: boolean;
  /** Why it is hidden: a few words in the interface language, ready to show. */
  reason: string | null;
  unsupported: boolean;
}

/** What one frame holds now. */
export interface FrameReport {
  found: number;
  hidden: number;
  unsupported: number;
  /** Set when comments were shown without a decision. */
  trouble?: 'slow' | 'failed';
  /** Set on mail, messages, documents and moderators' screens, which are not filtered by default. */
  leftAlone?: boolean;
}

export interface HiddenComment {
  text: string;
  reason: string | null;
}

/** Content script to background. Each may safely be sent twice. */
export interface FrameRequests {
  /** Runs the script that judges and veils in the sending frame, which has found comments. */
  loadFiltering(pageLanguage?: string): void;
  pageState(): PageState;
  /** One verdict a comment, in order. Urgent batches overtake all others, from any tab. */
  decide(batch: { comments: Comment[]; pageLanguage: string | null; urgent: boolean }): Verdict[];
  /** Answers only once the correction is stored. */
  correct(mark: { text: string; hide: boolean; pageLanguage: string | null }): void;
  /** Stores a selector for the sending frame's host. */
  teach(lesson: { selector: string }): void;
  /** Sent when the counts change, on `pagehide` (as zeros), and on `sendReport`. */
  report(report: FrameReport): void;
}

/** Background or popup to content scripts. All frames of a tab get these, unless noted. */
export interface FrameCommands {
  /** Ask for the page state again and judge every comment anew. */
  profileChanged(): void;
  /** Send `report`, even if all counts are zero. */
  sendReport(): void;
  /** Sent to one frame at a time. */
  listHidden(): HiddenComment[];
  /** Reveals all hidden comments, or veils them again if all are revealed. */
  revealAll(): void;
  /** From the menu it goes to the frame that was clicked; from a shortcut, to all. */
  mark(mark: { hide: boolean; at: 'menu' | 'focus' }): void;
  startPointing(): void;
}

/** A failure that crossed a message boundary; `code` is the core's, or `storage`, `refused`, `internal`. */
export class RemoteError extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

type Methods<Api> = { [Type in keyof Api]: (payload: never) => unknown };
type Reply = { value?: unknown; error?: { code: string; message: string } };
type Message = { type: string; payload?: unknown };

export type Sender = Parameters<Parameters<typeof browser.runtime.onMessage.addListener>[0]>[1];

export type Handlers<Api extends Methods<Api>> = {
  [Type in keyof Api]: (
    payload: Parameters<Api[Type]>[0],
    sender: Sender,
  ) => ReturnType<Api[Type]> | Promise<ReturnType<Api[Type]>>;
};

export type Caller<Api extends Methods<Api>> = <Type extends keyof Api & string>(
  type: Type,
  ...payload: Parameters<Api[Type]>
) => Promise<ReturnType<Api[Type]>>;

const RETRY_DELAYS_MS = [20, 100, 400, 1000];

/** Calls the background, again if it was stopped before it could answer. */
export function backgroundCaller<Api extends Methods<Api>>(): Caller<Api> {
  return async (type, ...[payload]) => {
    for (let attempt = 0; ; attempt++) {
      try {
        return unwrap(await browser.runtime.sendMessage({ type, payload }));
      } catch (error) {
        const delay = RETRY_DELAYS_MS[attempt];
        const orphaned = !browser.runtime?.id;
        if (error instanceof RemoteError || delay === undefined || orphaned) throw error;
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
    }
  };
}

export const askBackground = backgroundCaller<FrameRequests>();

/** Calls one frame of a tab, or all of them. Rejects where no content script runs. */
export function frameCaller(tabId: number, frameId?: number): Caller<FrameCommands> {
  const target = frameId === undefined ? {} : { frameId };
  return async (type, ...[payload]) =>
    unwrap(await browser.tabs.sendMessage(tabId, { type, payload }, target));
}

/** Answers the messages that `handlers` names. */
export function serve<Api extends Methods<Api>>(handlers: Handlers<Api>): void {
  const listener = (message: Message, sender: Sender, respond: (reply: Reply) => void) => {
    if (!Object.hasOwn(handlers, message?.type)) return false;
    const handler = handlers[message.type as keyof Api];
    (async () => handler(message.payload as never, sender))().then(
      (value) => respond({ value }),
      (error) => respond({ error: describe(error) }),
    );
    return true;
  };
  browser.runtime.onMessage.addListener(listener);
}

function describe(error: { code?: unknown; message?: unknown } | undefined) {
  const code = typeof error?.code === 'string' ? error.code : 'internal';
  return { code, message: String(error?.message ?? error) };
}

function unwrap<Value>(reply: Reply | undefined): Value {
  if (!reply) throw new Error('Nothing answered the message');
  if (reply.error) throw new RemoteError(reply.error.code, reply.error.message);
  return reply.value as Value;
}
