// Every stored answer, to look through, change or delete.
import { useState } from 'preact/hooks';
import { Choice } from '../../../ui/choice.tsx';
import { counted, localised } from '../../../ui/language.ts';
import { useLive } from '../../../ui/live.ts';
import { usePaged } from '../../../ui/paged.tsx';
import { ask } from '../../screen-protocol.ts';
import type { Profile } from '../../screens/profile.ts';

const words = localised({
  en: {
    none: 'No answers yet.',
    review: (count: number) => `Review ${counted(count, 'answer', 'answers')} (some may be rude)`,
    search: 'Search',
    noMatch: 'No answer contains that.',
    answer: 'Your answer',
    choices: { show: 'Show', hide: 'Hide' },
    sources: { deck: 'Question', correction: 'Marked on a page' },
    remove: 'Delete',
  },
  de: {
    none: 'Noch keine Antworten.',
    review: (count: number) => `${counted(count, 'Antwort', 'Antworten')} durchsehen (teils grob)`,
    search: 'Suchen',
    noMatch: 'Keine Antwort enthält das.',
    answer: 'Deine Antwort',
    choices: { show: 'Zeigen', hide: 'Ausblenden' },
    sources: { deck: 'Frage', correction: 'Auf einer Seite markiert' },
    remove: 'Löschen',
  },
});

export function Answers({ profile }: { profile: Profile }) {
  const [open, setOpen] = useState(false);
  if (profile.answers === 0) return <p>{words.none}</p>;
  if (open) return <AnswerList profile={profile} />;
  return (
    <div>
      <button type="button" class="button" name="review" onClick={() => setOpen(true)}>
        {words.review(profile.answers)}
      </button>
    </div>
  );
}

const takeFocus = (input: HTMLInputElement | null) => input?.focus({ preventScroll: true });

function AnswerList({ profile }: { profile: Profile }) {
  const [search, setSearch] = useState('');
  // A changed answer becomes the newest, but its row must stay under the pointer.
  const [places] = useState(new Map<string, number>());
  const { value: answers } = useLive(async () => {
    const stored = await ask('answers');
    for (const { text } of stored) if (!places.has(text)) places.set(text, places.size);
    return stored.sort((a, b) => Number(places.get(b.text)) - Number(places.get(a.text)));
  });
  const matching = answers?.filter(({ text }) => text.toLowerCase().includes(search.toLowerCase()));
  const [shown, more] = usePaged(matching ?? []);
  return (
    <>
      <input
        type="search"
        aria-label={words.search}
        placeholder={words.search}
        ref={takeFocus}
        onInput={(event) => setSearch(event.currentTarget.value)}
      />
      {matching?.length === 0 && <p class="soft">{words.noMatch}</p>}
      <ul class="rows">
        {shown.map((answer) => (
          <li key={answer.text} class="entry">
            <div>
              <p class="verbatim clamped" lang={answer.language ?? undefined}>
                {answer.text}
              </p>
              <p class="soft small">{words.sources[answer.source]}</p>
            </div>
            <Choice
              label={words.answer}
              options={words.choices}
              value={answer.hide ? 'hide' : 'show'}
              onChange={(choice) =>
                profile.change(() => ask('label', { ...answer, hide: choice === 'hide' }))
              }
            />
            <button
              type="button"
              class="link small"
              name="delete"
              onClick={() => profile.change(() => ask('unlabel', [answer.text]))}
            >
              {words.remove}
            </button>
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}
