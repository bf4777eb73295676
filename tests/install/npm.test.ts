// The tarball of `npm pack`, installed into a user's project.
import { cp, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { BROWSERS, DIST, launch } from '../e2e/support/index.ts';
import { KIND, LICENCE_FILES, outside, ROOT, RUDE, run } from './support.ts';

const TEXTS = JSON.stringify([RUDE, KIND]);
const DECISIONS = [
  { hide: true, language: 'en' },
  { hide: false, language: 'de' },
];

const tool = (name: string) => join(ROOT, 'node_modules/.bin', name);

async function project(): Promise<string> {
  const folder = await outside();
  await cp(join(import.meta.dirname, 'app'), folder, { recursive: true });
  await writeFile(join(folder, 'package.json'), '{ "type": "module" }');
  const tarball = await run(folder, 'npm', 'pack', '--silent', join(DIST, 'npm'));
  await run(folder, 'npm', 'install', '--offline', '--no-audit', `./${tarball.trim()}`);
  return folder;
}

test('it has types and licences, and runs in Node', async () => {
  const folder = await project();
  const files = await readdir(join(folder, 'node_modules/softpedal'));
  expect(files).toEqual(expect.arrayContaining([...LICENCE_FILES, 'README.md']));

  await run(
    folder,
    tool('tsc'),
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'job.ts',
  );
  const script = `import { judge } from './job.js'; console.log(JSON.stringify(await judge(${TEXTS})))`;
  const output = await run(folder, 'node', '--input-type=module', '--eval', script);
  expect(JSON.parse(output)).toMatchObject(DECISIONS);
});

test.for(BROWSERS)('it runs in the page and the worker of a Vite app in %s', async (browser) => {
  const folder = await project();
  await run(folder, tool('vite'), 'build');
  const session = await launch(browser, { extension: false });
  onTestFinished(() => session.close());
  session.web.serveFolder('https://app.example/', join(folder, 'dist'));

  const page = await session.open('https://app.example/');
  expect(await page.evaluate(`judge(${TEXTS})`)).toMatchObject(DECISIONS);
  expect(await page.evaluate(`judgeInWorker(${TEXTS})`)).toMatchObject(DECISIONS);
});
