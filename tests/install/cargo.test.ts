// The command from a git address, and the crate from `cargo package`.
import { cp, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KIND, outside, ROOT, RUDE, run } from './support.ts';

/**
 * A target folder with our compiled dependencies, but without our own crates. In a shared one,
 * Cargo takes this checkout's build for that of any other copy.
 */
async function targetIn(folder: string): Promise<string[]> {
  const pack = "tar -c --format=posix --exclude='*softpedal*' -f - target/debug";
  await run(ROOT, 'sh', '-c', `${pack} | tar -x -f - -C "$0"`, folder);
  return ['--target-dir', join(folder, 'target')];
}

test('`cargo install --git` gives the command of the last commit, packs included', async () => {
  const folder = await outside();
  const source = ['--git', `file://${ROOT}`, 'softpedal-cli', '--locked'];
  const target = await targetIn(folder);
  await run(folder, 'cargo', 'install', ...source, '--debug', '--root', '.', ...target);

  await writeFile(join(folder, 'comments.txt'), `${RUDE}\n${KIND}\n`);
  const output = await run(folder, 'bin/softpedal', 'score', 'comments.txt', '--format', 'jsonl');
  const rows = output.trim().split('\n');
  expect(rows.map((row) => JSON.parse(row).hide)).toEqual([true, false]);
});

test('the packaged crate serves as a dependency', async () => {
  const folder = await outside();
  const options = ['--locked', '--no-verify', '--allow-dirty', '--target-dir', folder];
  await run(ROOT, 'cargo', 'package', '--package', 'softpedal', ...options);
  await run(folder, 'sh', '-c', 'tar -xf package/softpedal-*.crate && mv softpedal-* softpedal');
  const files = await readdir(join(folder, 'softpedal'));
  expect(files).toEqual(expect.arrayContaining(['LICENSE-APACHE', 'LICENSE-MIT', 'README.md']));

  await run(folder, 'cargo', 'new', 'user', '--vcs', 'none');
  const user = join(folder, 'user');
  await cp(join(import.meta.dirname, 'crate'), join(user, 'src'), { recursive: true });
  await cp(join(ROOT, 'Cargo.lock'), join(user, 'Cargo.lock'));
  await run(user, 'cargo', 'add', 'softpedal', '--offline', '--path', '../softpedal');
  const build = ['--offline', '--config', 'profile.dev.debug=false', '--target-dir', 'target'];
  const output = await run(user, 'cargo', 'run', ...build, join(ROOT, 'models/en.pack'), RUDE);
  expect(output).toBe('true\n');
});
