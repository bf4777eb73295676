// The elements that we add to a page. Each keeps its content in a closed shadow root.
import { browser } from 'wxt/browser';
import { isOrphaned, WIDGET } from '../dom.ts';
import english from '../locales/en.json';
import { onTrusted } from './targets.ts';
import css from './widget.css?inline';

export type MessageName = keyof typeof english;

const messages = new Map<string, string>();

export function message(name: MessageName): string {
  // All are looked up at once, because an orphaned script can no longer ask.
  if (messages.size === 0 && !isOrphaned()) {
    for (const key in english) messages.set(key, browser.i18n.getMessage(key as MessageName));
  }
  return messages.get(name) ?? english[name].message;
}

export function createWidget(kind: 'veil' | 'notice' | 'mark' | 'outline') {
  // Not a custom element: a page that defined its name would be handed the closed root.
  const host = document.createElement('section');
  host.setAttribute(WIDGET, kind);
  const style = document.createElement('style');
  style.textContent = css;
  const box = document.createElement('div');
  box.className = kind;
  box.lang = message('contentLanguage');
  const root = host.attachShadow({ mode: 'closed' });
  root.append(style, box);
  return { host, root, box };
}

export function createButton(name: MessageName, onPress: () => void): HTMLButtonElement {
  const button = document.createElement('button');
  button.type = 'button';
  button.textContent = message(name);
  // A comment often lies within a link or a row that reacts to clicks and keys itself.
  onTrusted(button, 'click', (event) => {
    event.preventDefault();
    event.stopPropagation();
    onPress();
  });
  onTrusted(button, 'keydown', (event) => {
    if (event.key === 'Enter' || event.key === ' ') event.stopPropagation();
  });
  return button;
}
