import type { SettingsChange } from 'softpedal/bare';
import { Choice } from '../../../ui/choice.tsx';
import { localised } from '../../../ui/language.ts';
import { usePaged } from '../../../ui/paged.tsx';
import { ask } from '../../screen-protocol.ts';
import type { Profile } from '../../screens/profile.ts';
import { forSite, typedSite } from '../../sites.ts';
import { AddForm } from './add-form.tsx';

const words = localised({
  en: {
    label: 'Site to pause',
    choices: { paused: 'Paused', enabled: 'Always filter' },
    taught: 'You showed Softpedal where its comments are.',
    remove: 'Remove',
  },
  de: {
    label: 'Website zum Pausieren',
    choices: { paused: 'Pausiert', enabled: 'Immer filtern' },
    taught: 'Du hast Softpedal gezeigt, wo die Kommentare stehen.',
    remove: 'Entfernen',
  },
});

export function Sites({ profile }: { profile: Profile }) {
  const { sites, taught } = profile.settings;
  const [shown, more] = usePaged(Object.keys({ ...sites, ...taught }).sort());
  const configure = (change: SettingsChange) => profile.change(() => ask('configure', change));
  const pause = (typed: string[]) =>
    profile.change(() => {
      const entries = typed.map((entry) => {
        const site = typedSite(entry);
        if (!site) throw Object.assign(new Error(entry), { code: 'not_a_site' });
        return [site, 'paused'] as const;
      });
      return ask('configure', { sites: Object.fromEntries(entries) });
    });
  return (
    <>
      <AddForm label={words.label} placeholder="forum.example.org" onAdd={pause} />
      <ul class="rows">
        {shown.map((site) => (
          <li key={site} class="entry">
            <div>
              <strong class="verbatim">{site}</strong>
              {forSite(taught, site) && <p class="soft small">{words.taught}</p>}
            </div>
            <Choice
              label={site}
              options={words.choices}
              value={forSite(sites, site)}
              onChange={(choice) => configure({ sites: { [site]: choice } })}
            />
            <button
              type="button"
              class="link small"
              name="remove"
              onClick={() => configure({ sites: { [site]: null }, taught: { [site]: null } })}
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
