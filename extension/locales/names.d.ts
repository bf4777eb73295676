// WXT only types the messages of public/_locales, while ours are merged at build time.
import type contentMessages from '../content/locales/en.json';
import type messages from './en.json';

declare module 'wxt/browser' {
  interface WxtI18n {
    getMessage(name: keyof typeof messages | keyof typeof contentMessages): string;
  }
}
