// Trains the fastText classifiers that the fast stage is measured against.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Labelled } from '../corpus.ts';

const SETTINGS = {
  /** Words, word pairs and character n-grams in 16 dimensions, as the fast stage has. */
  alike: '-dim 16 -wordNgrams 2 -minn 3 -maxn 5 -bucket 200000',
  /** fastText's defaults: whole words alone. */
  plain: '-dim 100',
};

/** Writes alike.bin and plain.bin. */
export function trainFastText(comments: Labelled[], folder: string): void {
  const input = join(folder, 'comments.txt');
  const lines = comments.map(({ text, hide }) => `__label__${hide} ${text.replace(/\s+/g, ' ')}`);
  writeFileSync(input, lines.join('\n').toLowerCase());
  for (const [name, settings] of Object.entries(SETTINGS)) {
    const options = `${settings} -minCount 2 -thread 1 -verbose 0`.split(' ');
    const files = ['-input', input, '-output', join(folder, name)];
    execFileSync('fasttext', ['supervised', ...files, ...options]);
  }
}
