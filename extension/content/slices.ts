const SLICE_MS = 10;

/** Long work that yields wherever it may be interrupted. */
export type Job<Result = void> = Generator<void, Result, void>;

/** Starts `job` at once, so that small ones end before the next paint, and goes on in short tasks. */
export function runInSlices(job: Job, signal: AbortSignal): void {
  const end = performance.now() + SLICE_MS;
  while (!signal.aborted && !job.next().done) {
    if (performance.now() < end) continue;
    setTimeout(runInSlices, 0, job, signal);
    return;
  }
}
