// Runs inside a saved page: compares what was found with the answer key.
import { findGroups } from '../../extension/content/finder/groups.ts';
import { outline } from '../../extension/content/finder/outline.ts';
import type { Job } from '../../extension/content/slices.ts';
import type { SavedPage } from './corpus.ts';

/** Of a find and a comment, one must hold the other, and the inner one this share of the text. */
const MIN_OVERLAP = 0.5;

export interface Score {
  comments: number;
  finds: number;
  hits: number;
}

type Key = Omit<SavedPage, 'html'>;

const lengthOf = (element: Element) => element.textContent.replace(/\s/g, '').length;

function isSame(a: Element, b: Element): boolean {
  const [outer, inner] = a.contains(b) ? [a, b] : [b, a];
  return outer.contains(inner) && lengthOf(inner) >= MIN_OVERLAP * lengthOf(outer);
}

export function score(page: Document, found: Element[], key: Key): Score {
  const all = key.comment_selector ? [...page.querySelectorAll(key.comment_selector)] : [];
  const comments = all.filter(lengthOf);
  const missed = new Set(comments);
  let finds = 0;
  for (const find of found) {
    const hit = [...missed].find((comment) => isSame(comment, find));
    const ignored = key.ignore_selector && find.closest(key.ignore_selector);
    if (hit) missed.delete(hit);
    if (hit || !key.comment_selector || (lengthOf(find) && !ignored)) finds++;
  }
  return { comments: comments.length, finds, hits: comments.length - missed.size };
}

function finish<Result>(job: Job<Result>): Result {
  for (;;) {
    const step = job.next();
    if (step.done) return step.value;
  }
}

export function guess(page: Document) {
  return finish(findGroups(finish(outline(page.body, (host) => host.shadowRoot ?? undefined))));
}

/** Waits until the marks stay as they are; on a busy machine, longer while they look unfinished. */
export async function settle(quietMs: number, longestMs: number): Promise<void> {
  const expected = guess(document).flatMap(({ elements }) => elements).length;
  const deadline = performance.now() + longestMs;
  for (let before: string | undefined; performance.now() < deadline; ) {
    const marked = [...document.querySelectorAll<HTMLElement>('[data-softpedal]')];
    const now = marked.map(({ dataset }) => dataset.softpedal).join();
    if (now === before && !now.includes('pending') && marked.length >= 0.8 * expected) return;
    before = now;
    await new Promise((resolve) => setTimeout(resolve, quietMs));
  }
}

export function scorePage(key: Key) {
  const marked = [...document.querySelectorAll('[data-softpedal]')];
  const guessed = guess(document).flatMap(({ elements }) => elements);
  return {
    extension: score(document, marked, key),
    general: score(document, guessed, key),
    hidden: document.querySelectorAll('[data-softpedal="hidden"]').length,
  };
}
