import { Choice } from '../../../ui/choice.tsx';
import { localised } from '../../../ui/language.ts';
import { ask } from '../../screen-protocol.ts';
import type { Profile } from '../../screens/profile.ts';
import { ProfileDial } from '../../screens/profile-dial.tsx';

const words = localised({
  en: {
    label: 'A hidden comment is',
    names: { collapse: 'Collapsed', blur: 'Blurred', dim: 'Dimmed' },
    effects: {
      collapse: 'One line takes its place.',
      blur: 'It keeps its place, but cannot be read.',
      dim: 'It is faint, and can be read if you try.',
    },
  },
  de: {
    label: 'Ausgeblendete Kommentare sind',
    names: { collapse: 'Eingeklappt', blur: 'Unscharf', dim: 'Blass' },
    effects: {
      collapse: 'An ihrer Stelle steht eine Zeile.',
      blur: 'Sie behalten ihren Platz, sind aber nicht lesbar.',
      dim: 'Sie sind nur zu lesen, wenn du genau hinsiehst.',
    },
  },
});

export function Look({ profile }: { profile: Profile }) {
  const { veil } = profile.settings;
  return (
    <div class="rows">
      <ProfileDial profile={profile} />
      <div class="entry">
        <div>
          <strong>{words.label}</strong>
          <p class="soft small">{words.effects[veil]}</p>
        </div>
        <Choice
          label={words.label}
          options={words.names}
          value={veil}
          onChange={(veil) => profile.change(() => ask('configure', { veil }))}
        />
      </div>
    </div>
  );
}
