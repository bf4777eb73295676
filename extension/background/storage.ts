// What the extension keeps in `storage.local`. Every later release must open these keys.
import { browser } from 'wxt/browser';
import { RemoteError } from '../protocol.ts';

export interface Stored {
  /** From `exportProfile`. It carries its own version. */
  profile?: string | null;
  /** From `exportCache`. Losing it costs only time. */
  cache?: string | null;
  /** A copy from the profile's settings, which a page can read without waking the background. */
  taught?: Record<string, string[]>;
  /** The file name of each of the reader's own packs, by language. */
  ownPacks?: Record<string, string>;
  /** An own pack as Base64, under a key of its own so that it is read only when needed. */
  [pack: `pack:${string}`]: string | null;
}

export function read(...keys: (keyof Stored)[]): Promise<Stored> {
  return reported(browser.storage.local.get(keys) as Promise<Stored>);
}

/** Stores all of `values`, or none. */
export function write(values: Stored): Promise<void> {
  return reported(browser.storage.local.set(values));
}

export function clear(): Promise<void> {
  return reported(browser.storage.local.clear());
}

function reported<Value>(access: Promise<Value>): Promise<Value> {
  return access.catch((error: Error) => {
    throw new RemoteError('storage', error.message);
  });
}
