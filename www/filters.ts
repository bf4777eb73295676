// The page's side of the worker. The profile lasts as long as the tab.
import { type Remote, wrap } from 'comlink';
import type { Learner } from '../ui/calibration/learner.ts';
import { announceChange } from '../ui/live.ts';
import type { Filters } from './worker.ts';

const PROFILE_KEY = 'softpedal-profile';

const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
const remote = wrap<Filters>(worker);

const started = new Promise<void>((resolve, reject) => {
  worker.onerror = () => reject({ code: 'load_failed' });
  remote.start().then(resolve, reject);
}).then(() => atBestEffort(restoreProfile));

export async function consult<Result>(
  question: (filters: Remote<Filters>) => Promise<Result>,
): Promise<Result> {
  await started;
  return question(remote);
}

export async function change<Result>(
  action: (filters: Remote<Filters>) => Promise<Result>,
): Promise<Result> {
  const result = await consult(action);
  await atBestEffort(async () => sessionStorage.setItem(PROFILE_KEY, await remote.exportProfile()));
  announceChange();
  return result;
}

export const learner: Learner = {
  nextQuestion: (language, skip) => consult((filters) => filters.nextQuestion(language, skip)),
  standing: (language) => consult((filters) => filters.standing(language)),
  answers: () => consult((filters) => filters.answers()),
  label: (answer) => change((filters) => filters.label(answer)),
  unlabel: (texts) => change((filters) => filters.unlabel(texts)),
};

async function restoreProfile(): Promise<void> {
  const profile = sessionStorage.getItem(PROFILE_KEY);
  if (profile) await remote.importProfile(profile);
}

/** Where the browser denies storage, the playground still works until the page is reloaded. */
function atBestEffort(access: () => Promise<void>): Promise<void> {
  return access().catch(() => {});
}
