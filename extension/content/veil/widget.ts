// The elements that we add to a page. Each keeps its content in a closed shadow root.
import { browser } from 'wxt/browser';
import { onTrusted, WIDGET } from '../dom.ts';
import type messages from '../locales/en.json';
import css from './widget.css?inline';

export type MessageName = keyof typeof messages;

const said = new Map<MessageName, string>();

/** Remembered, because an orphaned script can no longer ask. */
export function message(name: MessageName): string {
  if (!said.has(name) && browser.runtime?.id) said.set(name, browser.i18n.getMessage(name));
  return said.get(name) ?? '';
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
