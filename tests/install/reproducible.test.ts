// A store's reviewer builds from the source and compares.
import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, symlink } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { copyOfCheckout, ROOT, run } from './support.ts';

async function checksums(root: string): Promise<Record<string, string>> {
  const entries = await readdir(join(root, 'dist'), { recursive: true, withFileTypes: true });
  const paths = entries
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .filter((path) => /^dist\/(npm\/|www\/|softpedal-.*\.zip$)/.test(path));
  const checksum = async (path: string) => [
    path,
    createHash('sha256')
      .update(await readFile(join(root, path)))
      .digest('hex'),
  ];
  return Object.fromEntries(await Promise.all(paths.map(checksum)));
}

test('a build in another folder gives the same zips, package and playground', async () => {
  const copy = await copyOfCheckout();
  await symlink(join(ROOT, 'node_modules'), join(copy, 'node_modules'));
  // The dependencies lie outside both checkouts, so only our own crate is compiled again.
  await mkdir(join(copy, 'target'));
  await run(ROOT, 'cp', '-pR', 'target/simd', 'target/relaxed', join(copy, 'target'));
  await run(copy, 'touch', 'src/lib.rs');
  await run(copy, './build.sh', 'wasm', 'npm', 'extension', 'www');

  const [ours, theirs] = [await checksums(ROOT), await checksums(copy)];
  expect(ours).toHaveProperty(['dist/softpedal-firefox.zip']);
  expect(theirs).toEqual(ours);
});
