import { readFileSync } from 'node:fs';
import { type ErrorCode, Filter, type LoadOptions, SoftpedalError } from 'softpedal';
import { expect, onTestFinished } from 'vitest';

export const RUDE = 'Shut up, you stupid idiot.';
export const KIND = 'Thanks, that helped.';
export const MILD = 'What a silly thing to say.';
export const GERMAN = 'Danke, das hat mir sehr geholfen.';

export function file(path: string): Buffer {
  return readFileSync(new URL(`../../${path}`, import.meta.url));
}

/** A filter that lasts for one test. */
export async function load(options?: LoadOptions): Promise<Filter> {
  const filter = await Filter.load(options);
  onTestFinished(() => filter.dispose());
  return filter;
}

/** Gives the same answer to every question. */
export async function calibrate(filter: Filter, hide: boolean): Promise<void> {
  for (let next = await filter.nextQuestion('en'); next; next = await filter.nextQuestion('en')) {
    await filter.label(next.text, hide);
  }
}

export async function score(filter: Filter, text: string): Promise<number> {
  const [decision] = await filter.decide([text]);
  return decision?.score ?? Number.NaN;
}

export async function expectFailure(call: () => unknown, code: ErrorCode, message = /./) {
  const outcome = (async () => call())();
  await expect(outcome).rejects.toBeInstanceOf(SoftpedalError);
  await expect(outcome).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
}
