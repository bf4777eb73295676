/** The kinds of comment that a pack tells apart, in the order of the core's scores. */
export const CATEGORIES = [
  'sexism',
  'racism',
  'threat',
  'insult',
  'profanity',
  'meta',
  'advertisement',
] as const;

export type Category = (typeof CATEGORIES)[number];

/**
 * Why a comment is hidden: a category, or
 * - `tone`: its score is high for this reader, but no category stands out;
 * - `marked`: the reader marked this text;
 * - `similar`: it is a near copy of a marked text;
 * - `word`, `author`: one of the reader's lists.
 */
export type Reason = Category | 'tone' | 'marked' | 'similar' | 'word' | 'author';

export interface Decision {
  hide: boolean;
  /** The chance that this reader wants it hidden: 0 or 1 where a mark or a list decides. */
  score: number;
  /** The same chance for an unknown reader. */
  crowd: number;
  /** `null` where unsupported. Only a mark or a list can hide such a comment. */
  language: string | null;
  /** The chance of each category that the language's pack offers. */
  categories: Partial<Record<Category, number>>;
  /** `null` unless it is hidden. */
  reason: Reason | null;
}

export interface TextOptions {
  /** Forces this language, such as `en` or `de-AT`, whatever the text looks like. */
  language?: string | null | undefined;
  /** The language of the surrounding page. It only settles texts that could be either. */
  pageLanguage?: string | null | undefined;
  /** A text past `LIMITS.commentBytes` is an error, unless `trim` keeps its start and its end. */
  oversized?: 'refuse' | 'trim' | undefined;
}

export interface DecideOptions extends TextOptions {
  /** One author for each text, for the reader's lists of authors. */
  authors?: readonly (string | null | undefined)[] | undefined;
}

/** `deck`: a calibration question. `correction`: a comment that the reader met and marked. */
export type AnswerSource = 'deck' | 'correction';

export interface LabelOptions extends TextOptions {
  /** By default `deck` for a text of the calibration deck, else `correction`. */
  source?: AnswerSource | undefined;
}

export interface Answer {
  text: string;
  hide: boolean;
  language: string | null;
  source: AnswerSource;
  /** Set when the reader has answered it more than once. */
  confirmed?: true;
}

export interface QuestionOptions {
  /** Texts that the reader passed over. */
  skip?: readonly string[] | undefined;
}

export interface Question {
  text: string;
  /** Set when the reader has answered it before, against the run of their other answers. */
  again?: true;
}

/** `learnt` leaves a category to the reader's answers. */
export type CategoryRule = 'always' | 'never' | 'learnt';

/** Entries that always hide a comment, and entries that always show it. */
export interface Lists {
  hide: string[];
  show: string[];
}

export interface Settings {
  /** From -1 (hides least) to 1 (hides most). */
  strictness: number;
  categories: Record<Category, CategoryRule>;
  /** Whole words or phrases, in any case or disguise. */
  words: Lists;
  /** Names in any case, with or without a leading `@` or `u/`. */
  authors: Lists;
  /** For the extension: how a hidden comment looks. */
  veil: 'collapse' | 'blur' | 'dim';
  /** For the extension: the reader's choice, by host. */
  sites: Record<string, 'paused' | 'enabled'>;
  /** For the extension: selectors that the reader taught, by host. */
  taught: Record<string, string[]>;
}

/** What is left out stays as it is. A list is replaced whole, and `null` removes a host. */
export interface SettingsChange {
  strictness?: number | undefined;
  categories?: Partial<Settings['categories']> | undefined;
  words?: Partial<Lists> | undefined;
  authors?: Partial<Lists> | undefined;
  veil?: Settings['veil'] | undefined;
  sites?: Record<string, 'paused' | 'enabled' | null> | undefined;
  taught?: Record<string, string[] | null> | undefined;
}

/** Where a reader stands among the raters that a pack was fitted on. */
export interface Standing {
  /** The number of answers that it rests on. */
  answers: number;
  /** The share of raters who hide less than this reader: 0.5 is the middle. */
  stricterThan: number;
  /** The likely range of `stricterThan`. */
  low: number;
  high: number;
  /** The crowd score of a comment that this reader is as likely to hide as to show. */
  line: number;
  /** How much more (above 0) or less than others this reader minds each category, in logits. */
  categories: Partial<Record<Category, number>>;
}

export interface PackInfo {
  language: string;
  licence: string;
  credit: string;
  /** The categories that this pack offers. */
  categories: Category[];
  /** At strictness 0, a comment is hidden from this score up. */
  threshold: number;
  /** Differs between any two packs. */
  hash: string;
}

export type Bytes = Uint8Array | ArrayBuffer;

/** An address (in Node also a file path), the bytes, or a function that is called when they are needed. */
export type Source = string | URL | Bytes | (() => Promise<string | URL | Bytes>);

/** The two builds of the core. `relaxed` is used where the engine has relaxed SIMD. */
export interface WasmSources {
  simd: Source;
  relaxed?: Source | undefined;
}

export interface ImportOptions {
  /** From `exportCache`. It only saves time: a stale or damaged one is ignored. */
  cache?: string | null | undefined;
}

export interface LoadOptions extends ImportOptions {
  /** Packs by language, beside or in place of the bundled ones. Each loads when first needed. */
  packs?: Record<string, Source> | undefined;
  /** All filters of a page, worker or process share the core that was loaded first. */
  wasm?: WasmSources | undefined;
  /**
   * For how many milliseconds calls wait for a run of unread answers, as after an import. They then
   * go ahead on those that are read so far. By default they wait for all.
   */
  patience?: number | undefined;
  /** From `exportProfile`, as text or as the bytes of a file. */
  profile?: string | Bytes | null | undefined;
}

export interface TableOptions {
  /** The file's name, whose ending tells its format. */
  name?: string | undefined;
  /** The column that holds the comments, where its name does not tell. */
  textColumn?: string | undefined;
}

export interface Table {
  columns: string[];
  /** The position of the comments in `columns` and in each row. */
  textColumn: number;
  rows: string[][];
}

export interface Vote {
  text: string;
  /** Left out where only the counts of votes are known. */
  rater?: string | null | undefined;
  hide: boolean;
}

/** The measures of Kanclerz et al. (2021), each from 0 to 1, in order of first appearance. */
export interface CrowdFigures {
  texts: { text: string; votes: number; share: number; controversy: number }[];
  raters: { rater: string; votes: number; conformity: number; weightedConformity: number }[];
}
