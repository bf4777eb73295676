// The messages from the welcome page, the popup and the options page to the background.
import type {
  Answer,
  LabelOptions,
  Lists,
  PackInfo,
  Question,
  Settings,
  SettingsChange,
  Standing,
} from 'softpedal/bare';
import { backgroundCaller } from './protocol.ts';

export interface Overview {
  settings: Settings;
  answers: number;
  languages: string[];
  /** Why the stored profile cannot be opened. It is kept, and the defaults serve meanwhile. */
  unreadable: string | null;
}

export interface InstalledPack {
  language: string;
  /** The name of the reader's own file, or `null` for a built-in pack. */
  file: string | null;
  /** `null` if it fails to load. */
  info: PackInfo | null;
}

export interface ListEdit {
  list: 'words' | 'authors';
  side: keyof Lists;
  add?: string[];
  remove?: string[];
}

/** Messages are JSON, so a file travels as Base64. */
export interface SentFile {
  name: string;
  base64: string;
}

/** Each may safely be sent twice, and a change is answered only once it is stored. */
export interface ScreenRequests {
  overview(): Overview;
  nextQuestion(wanted: { language: string; skip: string[] }): Question | null;
  standing(language: string): Standing;
  answers(): Answer[];
  label(answer: { text: string; hide: boolean } & LabelOptions): void;
  unlabel(texts: string[]): void;
  configure(change: SettingsChange): void;
  /** Names only what changes, so that two open screens cannot undo each other's entries. */
  editList(edit: ListEdit): void;
  exportProfile(): string;
  importProfile(file: SentFile): void;
  erase(): void;
  packs(): InstalledPack[];
  addPack(file: SentFile): PackInfo;
  removePack(language: string): void;
}

export const ask = backgroundCaller<ScreenRequests>();
