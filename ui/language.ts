export const INTERFACE_LANGUAGES = ['en', 'de'] as const;
export type InterfaceLanguage = (typeof INTERFACE_LANGUAGES)[number];

/** Present in an extension, whose menus and veils follow the browser's own language. */
const extensionApi = (globalThis as { chrome?: { i18n?: { getUILanguage(): string } } }).chrome;

const wanted =
  new URLSearchParams(globalThis.location?.search).get('lang') ??
  extensionApi?.i18n?.getUILanguage() ??
  globalThis.navigator?.language ??
  'en';

export const interfaceLanguage: InterfaceLanguage =
  INTERFACE_LANGUAGES.find((language) => wanted.split('-')[0] === language) ?? 'en';

/** Picks the wording for the interface language. A missing translation is a type error. */
export function localised<Wording>(wording: { en: Wording; de: NoInfer<Wording> }): Wording {
  return wording[interfaceLanguage];
}

export function languageName(tag: string): string {
  return new Intl.DisplayNames(interfaceLanguage, { type: 'language' }).of(tag) ?? tag;
}

export function number(value: number): string {
  return value.toLocaleString(interfaceLanguage);
}

export function percent(share: number): string {
  return share.toLocaleString(interfaceLanguage, { style: 'percent' });
}

export function list(items: string[]): string {
  return new Intl.ListFormat(interfaceLanguage).format(items);
}

/** "1 answer", "1,200 answers". */
export function counted(count: number, one: string, many: string): string {
  return `${number(count)} ${count === 1 ? one : many}`;
}
