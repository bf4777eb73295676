// The comments that the benchmarks run on. No text occurs twice in a set.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Filter } from '../dist/npm/lib/node.js';
import { launch } from '../tests/e2e/support/index.ts';
import { readCorpus } from './pages/corpus.ts';
import { spread } from './samples.ts';

export interface Corpus {
  /** Comments as pages have them, most of them harmless. */
  ordinary: string[];
  /** Half of these would be hidden, or nearly so. */
  heated: string[];
  bulk: string[];
}

export interface Labelled {
  text: string;
  hide: boolean;
}

const BULK = 100_000;
const HEATED_A_FILE = 500;

const HEATED_FILES = ['en/olid/test_text.txt', 'de/rp/RP-Crowd-3-folds.csv'];
const BULK_FILES = [
  'en/goemotions/train.tsv',
  'en/context-toxicity/gc.csv',
  'en/context-toxicity/gn.csv',
  'en/unhealthy/test.csv',
  'en/unhealthy/val.csv',
  'en/cad/cad_v1_1_test.tsv',
  'de/flausch/test_comments.csv',
  'de/rp/RP-Mod-folds.csv',
  'en/goemotions/dev.tsv',
];
const TRAINING_FILES = {
  'en/jigsaw-samples/simplilearn_train.csv': 'toxic',
  'de/rp/RP-Mod-folds.csv': 'label',
};

const filter = await Filter.load();

async function readComments(path: string, labelColumn = ''): Promise<Labelled[]> {
  const { columns, textColumn, rows } = await filter.readTable(await readFile(path), {
    name: path,
  });
  const label = columns.indexOf(labelColumn);
  return rows.map((row) => ({ text: row[textColumn] ?? '', hide: Number(row[label]) >= 0.5 }));
}

const distinct = (texts: string[]) => [...new Set(texts.filter((text) => text.trim()))];
const textsOf = (comments: Labelled[]) => distinct(comments.map(({ text }) => text));

async function pageComments(folder: string): Promise<string[]> {
  const session = await launch('chromium', { extension: false });
  const texts: string[] = [];
  try {
    const page = await session.browser.newPage();
    for (const { html, comment_selector: selector } of readCorpus(folder)) {
      if (!selector) continue;
      const extract = (html: string, selector: string) =>
        [...new DOMParser().parseFromString(html, 'text/html').querySelectorAll(selector)].map(
          (element) => element.textContent.replace(/\s+/g, ' ').trim(),
        );
      texts.push(...(await page.evaluate(extract, html, selector)));
    }
  } finally {
    await session.close();
  }
  return distinct(texts);
}

/** The short comments written for the project, which stand in where there is no other data. */
async function ownComments(): Promise<Labelled[]> {
  const names = await readdir('models/contrast', { recursive: true });
  const tables = names.filter((name) => name.endsWith('.tsv')).sort();
  const read = (name: string) => readComments(join('models/contrast', name), 'hide');
  return (await Promise.all(tables.map(read))).flat();
}

export async function loadCorpus(data?: string, pages?: string): Promise<Corpus> {
  const own = textsOf(await ownComments());
  const ordinary = pages ? await pageComments(pages) : own;
  if (!data) return { ordinary, heated: spread(own, 2 * HEATED_A_FILE), bulk: own };

  const read = (files: string[]) =>
    Promise.all(files.map(async (file) => textsOf(await readComments(join(data, file)))));
  return {
    ordinary,
    heated: (await read(HEATED_FILES)).flatMap((texts) => spread(texts, HEATED_A_FILE)),
    bulk: spread(distinct((await read(BULK_FILES)).flat()), BULK),
  };
}

export async function trainingComments(data?: string): Promise<Labelled[]> {
  if (!data) return ownComments();
  const files = Object.entries(TRAINING_FILES);
  const read = files.map(([file, label]) => readComments(join(data, file), label));
  return (await Promise.all(read)).flat();
}
