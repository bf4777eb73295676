// A folder of saved pages with an answer key, as docs/adding-a-site.md describes it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Session } from '../../tests/e2e/support/index.ts';

export interface SavedPage {
  file: string;
  url: string;
  /** Matches each comment's own text; `null` on a page without comments. */
  comment_selector: string | null;
  /** Text that counts neither as a hit nor as a false alarm. */
  ignore_selector?: string;
  html: string;
}

export function readCorpus(folder: string): SavedPage[] {
  return readFileSync(join(folder, 'index.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map((page) => ({ ...page, html: readFileSync(join(folder, page.file), 'utf8') }));
}

export function serveSaved({ web }: Session, { url, html }: Pick<SavedPage, 'url' | 'html'>): void {
  // Chromium tries https first.
  for (const address of [url, url.replace('http:', 'https:')]) web.serve(address, html);
}
