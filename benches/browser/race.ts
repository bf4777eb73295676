// Times contenders turn about, so that a drifting machine slows all of them alike.
import { byLength } from '../samples.ts';

const ROUNDS = 10;
/** Long enough for an engine's optimising compiler to have finished. */
const WARM_UP_MS = 500;

export interface Contender {
  texts: string[];
  /** Does what is not to be timed, and gives the rest, which gives the amount of work it did. */
  prepare(texts: string[]): () => number | Promise<number>;
}

/** A contender whose unit of work is a comment, and which takes `size` of them a call. */
export function inBatches(
  texts: string[],
  size: number,
  run: (batch: string[]) => unknown,
): Contender {
  const prepare = (part: string[]) => async () => {
    for (let first = 0; first < part.length; first += size) {
      await run(part.slice(first, first + size));
    }
    return part.length;
  };
  return { texts, prepare };
}

export async function warmUp(run: (text: string) => unknown): Promise<void> {
  const end = performance.now() + WARM_UP_MS;
  for (let count = 0; count < 3 || performance.now() < end; count++) {
    await run(`Warm-up number ${count}: that is a rather silly thing to say, you know.`);
  }
}

/** Each contender's work a second. */
export async function race<Name extends string>(
  contenders: Record<Name, Contender>,
): Promise<Record<Name, number>> {
  const runners = Object.entries<Contender>(contenders).map(([name, { texts, prepare }]) => ({
    name,
    prepare,
    texts: byLength(texts),
    work: 0,
    ms: 0,
  }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const runner of runners) {
      const run = runner.prepare(runner.texts.filter((_, index) => index % ROUNDS === round));
      const start = performance.now();
      runner.work += await run();
      runner.ms += performance.now() - start;
    }
  }
  const rates = runners.map(({ name, work, ms }) => [name, (1000 * work) / ms]);
  return Object.fromEntries(rates);
}
