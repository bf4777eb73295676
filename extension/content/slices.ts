const SLICE_MS = 10;
/** However busy the machine, a small job is done in one slice. */
const FEWEST_STEPS = 4;
const SPARE_TIME_WAIT_MS = 200;

/** Long work that yields wherever it may be interrupted. */
export type Job<Result = void> = Generator<void, Result, void>;

/** Starts `job` at once, so that small ones end before the next paint, and goes on in short tasks. */
export function runInSlices(job: Job, signal: AbortSignal, firstSliceMs = SLICE_MS): void {
  const end = performance.now() + firstSliceMs;
  for (let steps = 1; !signal.aborted && !job.next().done; steps++) {
    if (steps < FEWEST_STEPS || performance.now() < end) continue;
    setTimeout(() => runInSlices(job, signal));
    return;
  }
}

/** Like `setTimeout`, but a page that is busy then, as while it loads, goes first for a moment. */
export function inSpareTime(work: () => void, delayMs: number): ReturnType<typeof setTimeout> {
  return setTimeout(() => requestIdleCallback(work, { timeout: SPARE_TIME_WAIT_MS }), delayMs);
}

/** Counts small steps, and tells when enough are done that a look at the clock pays. */
export function pacer(steps: number): () => boolean {
  let done = 0;
  return () => ++done % steps === 0;
}
