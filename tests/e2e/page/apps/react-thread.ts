// A thread in React. Each text element is itself a keyed child, so React moves it among our veils.
import { createElement as h } from 'react';
import { flushSync } from 'react-dom';
import { createRoot, hydrateRoot, type Root } from 'react-dom/client';

export interface Post {
  id: number;
  text: string;
}

const container = () => document.getElementById('root') as HTMLElement;
let root: Root | undefined;

function Thread({ posts }: { posts: Post[] }) {
  const texts = posts.map(({ id, text }) => h('div', { key: id, className: 'commtext' }, text));
  return h('div', null, texts);
}

export function render(posts: Post[]): void {
  root ??= createRoot(container());
  flushSync(() => root?.render(h(Thread, { posts })));
}

/** React takes a veil for a mismatch with the server, and recovers by building the nodes anew. */
export function hydrate(posts: Post[]): Promise<unknown> {
  return new Promise((recovered) => {
    root = hydrateRoot(container(), h(Thread, { posts }), {
      onRecoverableError: () => recovered(0),
    });
  });
}

export function unmount(): void {
  root?.unmount();
}
