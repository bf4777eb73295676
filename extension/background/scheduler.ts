// Shares the one filter among all frames, so that what is on screen never waits for the rest.

/** Few enough comments that a part takes some milliseconds even if all need the encoder. */
const PART_SIZE = 8;
/** Messages are only received between slices. */
const SLICE_MS = 10;

/** Does one part, and tells whether any are left. */
type Job = () => Promise<boolean>;

export class Scheduler {
  readonly #urgent: Job[] = [];
  readonly #later: Job[] = [];
  #running = false;

  /** Gives `work` the items a few at a time. Jobs of the same urgency take turns. */
  map<Item, Result>(
    items: Item[],
    urgent: boolean,
    work: (part: Item[]) => Promise<Result[]>,
  ): Promise<Result[]> {
    return new Promise((resolve, reject) => {
      const results: Result[] = [];
      let done = 0;
      (urgent ? this.#urgent : this.#later).push(async () => {
        try {
          results.push(...(await work(items.slice(done, done + PART_SIZE))));
          done += PART_SIZE;
          if (done < items.length) return true;
          resolve(results);
        } catch (error) {
          reject(error);
        }
        return false;
      });
      if (!this.#running) void this.#run();
    });
  }

  async #run(): Promise<void> {
    this.#running = true;
    let sliceEnd = performance.now() + SLICE_MS;
    for (;;) {
      const queue = this.#urgent.length > 0 ? this.#urgent : this.#later;
      const job = queue.shift();
      if (!job) break;
      if (await job()) queue.push(job);
      if (performance.now() < sliceEnd) continue;
      await nextTask();
      sliceEnd = performance.now() + SLICE_MS;
    }
    this.#running = false;
  }
}

/** Unlike a chain of timers, this is not slowed to one in 4 ms. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
