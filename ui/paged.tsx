import type { ComponentChild } from 'preact';
import { useState } from 'preact/hooks';
import { localised, number } from './language.ts';

const more = localised({
  en: (left: number) => `Show more (${number(left)} left)`,
  de: (left: number) => `Mehr zeigen (noch ${number(left)})`,
});

const FIRST_PAGE = 10;
const PAGE = 50;

/** The start of a list of any length, and a button for more while there is more. */
export function usePaged<Item>(items: Item[]): [shown: Item[], button: ComponentChild] {
  const [length, setLength] = useState(FIRST_PAGE);
  const button = items.length > length && (
    <button type="button" class="link" onClick={() => setLength(length + PAGE)}>
      {more(items.length - length)}
    </button>
  );
  return [items.slice(0, length), button];
}
