// Runs the manual's examples. A comment after `console.log` is what it must print.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { file } from './support.ts';

/** Inside the package, `softpedal` resolves to the package itself. */
const cwd = new URL('../../dist/npm', import.meta.url);

test.each(['js/README.md', 'docs/api.md'])(
  'the examples in %s print what they say',
  async (page) => {
    const examples =
      file(page)
        .toString()
        .match(/(?<=```js\n).*?(?=```)/gs) ?? [];
    expect(examples).not.toEqual([]);
    for (const code of examples) {
      const run = promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code], {
        cwd,
      });
      const promised = code.match(/(?<=^console\.log.* \/\/ ).*/gm);
      expect((await run).stdout.trimEnd().split('\n')).toEqual(promised);
    }
  },
);
