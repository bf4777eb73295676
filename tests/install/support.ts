// Folders outside the checkout, and commands in them, as a user has them.
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../..');

export const RUDE = 'Shut up, you stupid idiot.';
export const KIND = 'Danke, das hilft mir sehr.';

export const LICENCE_FILES = ['LICENSE-APACHE', 'LICENSE-MIT', 'NOTICES.txt'];

/** An empty folder that lasts until the end of the test. */
export async function outside(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'softpedal-install-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** Gives the standard output, and rejects with all output if the command fails. */
export async function run(cwd: string, command: string, ...words: string[]): Promise<string> {
  const done = promisify(execFile)(command, words, { cwd, maxBuffer: 2 ** 26 });
  const { stdout } = await done.catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

/** Copies the files that git tracks or would track, as they are now. */
export async function copyOfCheckout(): Promise<string> {
  const folder = await outside();
  const list = 'git ls-files -z --cached --others --exclude-standard';
  await run(ROOT, 'sh', '-c', `${list} | tar -c --null -T - -f - | tar -x -f - -C "$0"`, folder);
  return folder;
}
