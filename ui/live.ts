// Keeps what a screen shows in step with the profile, wherever that is changed.
import { useEffect, useRef, useState } from 'preact/hooks';

const listeners = new Set<() => void>();

export function announceChange(): void {
  for (const listener of listeners) listener();
}

interface Loaded<Value> {
  value?: Value;
  error?: unknown;
}

/** Loads again after each change and for each new `input`. The last value shows meanwhile. */
export function useLive<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  input?: unknown,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  const latest = useRef(load);
  latest.current = load;
  useEffect(() => {
    let loading: AbortController | undefined;
    const reload = async () => {
      loading?.abort();
      loading = new AbortController();
      const { signal } = loading;
      const outcome = await latest.current(signal).then(
        (value) => ({ value }),
        (error: unknown) => ({ error }),
      );
      if (!signal.aborted) setLoaded(outcome);
    };
    listeners.add(reload);
    void reload();
    return () => {
      listeners.delete(reload);
      loading?.abort();
    };
  }, [input]);
  return loaded;
}

/** Runs what the reader asked for, tells whether it worked, and keeps the failure for showing. */
export function useAttempt(): [attempt: Attempt, error: unknown] {
  const [error, setError] = useState<unknown>();
  const attempt: Attempt = async (action) => {
    setError(undefined);
    try {
      await action();
      return true;
    } catch (failure) {
      setError(failure);
      return false;
    }
  };
  return [attempt, error];
}

export type Attempt = (action: () => Promise<unknown>) => Promise<boolean>;
