// Carries many texts into the core as one buffer, and their decisions back as one array of numbers.
import type { CoreFilter } from '../wasm/core.js';
import { BYTES_PER_UNIT, type Languages, utf8 } from './arguments.js';
import { CATEGORIES, type Decision, type Reason } from './types.js';

/** The core gets a batch in parts of this size, so its memory does not grow with the batch. */
const PART_BYTES = 256 * 1024;
const PART_TEXTS = 512;

/** A row holds the reason, the language, the score, the crowd's score and the categories. */
const FIRST_CATEGORY = 4;
const ROW_LENGTH = FIRST_CATEGORY + CATEGORIES.length;
const REASONS: readonly Reason[] = [...CATEGORIES, 'tone', 'marked', 'similar', 'word', 'author'];

const sharedBuffer = new Uint8Array(PART_BYTES);
const ends = new Uint32Array(2 * PART_TEXTS);

export interface Batch extends Languages {
  texts: string[];
  /** One for each text, or none at all. */
  authors: string[];
}

/** Carries on from the `decisions` so far. Gives nothing if the core wants a pack first. */
export function decideBatch(core: CoreFilter, batch: Batch, decisions: Decision[]) {
  const languages = core.languages();
  while (decisions.length < batch.texts.length) {
    const part = encodePart(batch, decisions.length);
    const rows = core.decide(part.bytes, part.ends, batch.language, batch.pageLanguage);
    for (let row = 0; row < rows.length; row += ROW_LENGTH) {
      decisions.push(decodeRow(rows, row, languages));
    }
    if (rows.length / ROW_LENGTH < part.ends.length / 2) return undefined;
  }
  return decisions;
}

/** Each text is followed by its author, and `ends` tells where each of the two ends. */
function encodePart({ texts, authors }: Batch, first: number) {
  let buffer = sharedBuffer;
  let used = 0;
  let count = 0;
  for (; count < PART_TEXTS && first + count < texts.length; count++) {
    const text = texts[first + count] as string;
    const author = authors[first + count] ?? '';
    const most = (text.length + author.length) * BYTES_PER_UNIT;
    if (used + most > buffer.length) {
      if (count > 0) break;
      buffer = new Uint8Array(most);
    }
    used += utf8.encodeInto(text, buffer.subarray(used)).written;
    ends[2 * count] = used;
    if (author) used += utf8.encodeInto(author, buffer.subarray(used)).written;
    ends[2 * count + 1] = used;
  }
  return { bytes: buffer.subarray(0, used), ends: ends.subarray(0, 2 * count) };
}

/** -1 stands for no reason, no language, and a category that is not offered. */
function decodeRow(rows: Float32Array, row: number, languages: string[]): Decision {
  const at = (column: number) => rows[row + column] as number;
  const categories: Decision['categories'] = {};
  CATEGORIES.forEach((category, index) => {
    const chance = at(FIRST_CATEGORY + index);
    if (chance >= 0) categories[category] = chance;
  });
  const reason = REASONS[at(0)] ?? null;
  const language = languages[at(1)] ?? null;
  return { hide: reason !== null, score: at(2), crowd: at(3), language, categories, reason };
}
