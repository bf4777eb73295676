import { CATEGORIES, type CategoryRule } from 'softpedal/bare';
import { categoryNames } from '../../../ui/categories.ts';
import { Choice } from '../../../ui/choice.tsx';
import { localised } from '../../../ui/language.ts';
import { ask } from '../../screen-protocol.ts';
import type { Profile } from '../../screens/profile.ts';

const rules = localised<Record<CategoryRule, string>>({
  en: { never: 'Never hide', learnt: 'As learnt', always: 'Always hide' },
  de: { never: 'Nie', learnt: 'Wie gelernt', always: 'Immer' },
});

export function Kinds({ profile }: { profile: Profile }) {
  return (
    <ul class="rows">
      {CATEGORIES.map((category) => (
        <li key={category} class="entry" id={category}>
          <span>{categoryNames[category]}</span>
          <Choice
            label={categoryNames[category]}
            options={rules}
            value={profile.settings.categories[category]}
            onChange={(rule) =>
              profile.change(() => ask('configure', { categories: { [category]: rule } }))
            }
          />
        </li>
      ))}
    </ul>
  );
}
