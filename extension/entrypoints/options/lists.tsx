// The reader's lists of words, and of authors.
import { localised } from '../../../ui/language.ts';
import { usePaged } from '../../../ui/paged.tsx';
import { ask, type ListEdit } from '../../screen-protocol.ts';
import type { Profile } from '../../screens/profile.ts';
import { AddForm } from './add-form.tsx';

const words = localised({
  en: {
    hide: 'Always hide',
    show: 'Never hide',
    words: 'Word or phrase',
    authors: 'User name',
    remove: (entry: string) => `Remove ${entry}`,
  },
  de: {
    hide: 'Immer ausblenden',
    show: 'Nie ausblenden',
    words: 'Wort oder Wendung',
    authors: 'Benutzername',
    remove: (entry: string) => `${entry} entfernen`,
  },
});

type ListProps = { profile: Profile } & Pick<ListEdit, 'list' | 'side'>;

export function Lists(props: Omit<ListProps, 'side'>) {
  return (
    <div class="columns lists">
      <List {...props} side="hide" />
      <List {...props} side="show" />
    </div>
  );
}

function List({ profile, list, side }: ListProps) {
  const [entries, more] = usePaged(profile.settings[list][side].toReversed());
  const edit = (entries: Pick<ListEdit, 'add' | 'remove'>) =>
    profile.change(() => ask('editList', { list, side, ...entries }));
  return (
    <div class="stack list" id={`${list}-${side}`}>
      <h3>{words[side]}</h3>
      <AddForm
        label={`${words[side]}: ${words[list]}`}
        placeholder={words[list]}
        onAdd={(add) => edit({ add })}
      />
      <ul class="row">
        {entries.map((entry) => (
          <li key={entry} class="chip">
            <span class="verbatim">{entry}</span>
            <button
              type="button"
              aria-label={words.remove(entry)}
              onClick={() => edit({ remove: [entry] })}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
