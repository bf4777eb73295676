import { localised } from './language.ts';

const headlines = localised<Record<string, string>>({
  en: {
    storage: 'The browser could not save this, so nothing was changed. Is the disk full?',
    unreadable: 'Your saved profile cannot be opened. It has been left as it is.',
    too_large: 'This is too large. Nothing was changed.',
    load_failed: 'The filter could not be loaded.',
    not_a_pack: 'This is not a Softpedal pack. Nothing was changed.',
    damaged_pack: 'This pack is damaged. Nothing was changed.',
    newer_pack: 'This pack needs a newer Softpedal. Nothing was changed.',
    not_a_profile: 'This is not a Softpedal profile. Nothing was changed.',
    damaged_profile: 'This profile is damaged. Nothing was changed.',
    newer_profile: 'This profile needs a newer Softpedal. Nothing was changed.',
    unreadable_table: 'This file could not be read.',
    not_a_site: 'This is not the address of a site, such as forum.example.org.',
    internal: 'That did not work.',
  },
  de: {
    storage:
      'Der Browser konnte nicht speichern, daher bleibt alles, wie es war. Ist die Platte voll?',
    unreadable: 'Dein gespeichertes Profil lässt sich nicht öffnen. Es bleibt unangetastet.',
    too_large: 'Das ist zu groß. Es wurde nichts geändert.',
    load_failed: 'Der Filter ließ sich nicht laden.',
    not_a_pack: 'Das ist kein Softpedal-Paket. Es wurde nichts geändert.',
    damaged_pack: 'Dieses Paket ist beschädigt. Es wurde nichts geändert.',
    newer_pack: 'Dieses Paket braucht ein neueres Softpedal. Es wurde nichts geändert.',
    not_a_profile: 'Das ist kein Softpedal-Profil. Es wurde nichts geändert.',
    damaged_profile: 'Dieses Profil ist beschädigt. Es wurde nichts geändert.',
    newer_profile: 'Dieses Profil braucht ein neueres Softpedal. Es wurde nichts geändert.',
    unreadable_table: 'Diese Datei ließ sich nicht lesen.',
    not_a_site: 'Das ist keine Adresse einer Website wie forum.example.org.',
    internal: 'Das hat nicht geklappt.',
  },
});

/** Shows a failure, if there is one: what it means, then the cause in the core's own words. */
export function Problem({ error, file }: { error: unknown; file?: string }) {
  if (!error) return null;
  const { code = 'internal', message } = error as { code?: string; message?: string };
  return (
    <div class="notice danger" role="alert" data-code={code}>
      <strong>
        {file && `${file}: `}
        {headlines[code] ?? headlines.internal}
      </strong>
      {message && <span lang="en">{message}</span>}
    </div>
  );
}
