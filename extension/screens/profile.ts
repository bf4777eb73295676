// The stored profile, as the welcome page, the popup and the options page see it.
import { useState } from 'preact/hooks';
import { browser } from 'wxt/browser';
import type { Learner } from '../../ui/calibration/learner.ts';
import { type Attempt, announceChange, useAttempt, useLive } from '../../ui/live.ts';
import { ask, type Overview } from '../screen-protocol.ts';

browser.storage.local.onChanged.addListener((changes) => {
  if (Object.keys(changes).some((key) => key !== 'cache')) announceChange();
});

export const learner: Learner = {
  nextQuestion: (language, skip) => ask('nextQuestion', { language, skip }),
  standing: (language) => ask('standing', language),
  answers: () => ask('answers'),
  label: (answer) => ask('label', answer),
  unlabel: (texts) => ask('unlabel', texts),
};

export interface Profile extends Overview {
  /** Makes a change, and resolves once the screen shows its outcome. */
  change: Attempt;
}

/** The profile is missing until the background has answered. */
export function useProfile(): { profile?: Profile; error: unknown } {
  const [overview, setOverview] = useState<Overview>();
  const { error: loadError } = useLive(async (signal) => {
    const loaded = await ask('overview');
    if (!signal.aborted) setOverview(loaded);
  });
  const [attempt, changeError] = useAttempt();
  const change: Attempt = (action) =>
    attempt(async () => {
      await action();
      setOverview(await ask('overview'));
    });
  const unreadable = overview?.unreadable && { code: 'unreadable', message: overview.unreadable };
  return {
    profile: overview && { ...overview, change },
    error: changeError ?? loadError ?? unreadable,
  };
}
