// The zips that go to the stores.
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BROWSERS, DIST, launch } from '../e2e/support/index.ts';
import { LICENCE_FILES, outside } from './support.ts';

describe.for(BROWSERS)('the zip for %s', async (browser) => {
  const files = unzipSync(await readFile(join(DIST, `softpedal-${browser}.zip`)));

  test('carries the licences, and credits the packs, the crates and the npm packages', () => {
    expect(Object.keys(files)).toEqual(expect.arrayContaining(LICENCE_FILES));
    const notices = strFromU8(files['NOTICES.txt'] ?? new Uint8Array());
    for (const name of ['en.pack (CC-', 'de.pack (CC-', 'ndarray ', 'wasm-bindgen ', 'preact ']) {
      expect(notices).toContain(`\n${name}`);
    }
  });

  test('hides some comments of the demo page and shows others', async () => {
    const folder = await outside();
    for (const [name, bytes] of Object.entries(files)) {
      await mkdir(dirname(join(folder, name)), { recursive: true });
      await writeFile(join(folder, name), bytes);
    }
    const session = await launch(browser, { extension: folder });
    onTestFinished(() => session.close());
    session.web.serveFolder('https://blog.example/demo/', join(DIST, 'www'));

    const page = await session.open('https://blog.example/demo/demo.html');
    for (const state of ['hidden', 'shown']) {
      await expect.poll(() => page.$(`[data-softpedal=${state}]`)).not.toBeNull();
    }
  });
});
