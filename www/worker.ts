// The playground's filters run here, so that a large file does not freeze the page.
import { expose, transferHandlers } from 'comlink';
import { type Answer, Filter, type SettingsChange, type TableOptions, type Vote } from 'softpedal';

let yours: Filter;
/** It is never taught, and so stands for an unknown reader. */
let anyones: Filter;

const filters = {
  async start() {
    [yours, anyones] = await Promise.all([Filter.load(), Filter.load()]);
  },
  decide: (texts: string[], pageLanguage: string) =>
    yours.decide(texts, { pageLanguage, oversized: 'trim' }),
  decideForAnyone: (texts: string[], pageLanguage: string) =>
    anyones.decide(texts, { pageLanguage, oversized: 'trim' }),
  nextQuestion: (language: string, skip: string[]) => yours.nextQuestion(language, { skip }),
  standing: (language: string) => yours.standing(language),
  answers: () => yours.answers(),
  label: ({ text, hide, ...options }: Answer) =>
    yours.label(text, hide, { ...options, oversized: 'trim' }),
  async unlabel(texts: string[]) {
    for (const text of texts) await yours.unlabel(text);
  },
  overview: () => ({ strictness: yours.settings().strictness, languages: yours.languages() }),
  configure: (change: SettingsChange) => yours.configure(change),
  exportProfile: () => yours.exportProfile(),
  importProfile: (profile: string | Uint8Array) => yours.importProfile(profile),
  async addPack(bytes: Uint8Array) {
    await anyones.addPack(bytes);
    return yours.addPack(bytes);
  },
  readTable: (bytes: Uint8Array, options: TableOptions) => yours.readTable(bytes, options),
  crowdFigures: (votes: Vote[]) => yours.crowdFigures(votes),
};

export type Filters = typeof filters;

// Comlink would drop an error's `code`, by which the page words the failure.
transferHandlers.set('throw', {
  ...(transferHandlers.get('throw') as NonNullable<ReturnType<typeof transferHandlers.get>>),
  serialize({ value: { message, code } }: { value: { message: string; code?: string } }) {
    return [{ isError: true, value: { message, code } }, []];
  },
});

expose(filters);
