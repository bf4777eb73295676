import { Dial } from '../../ui/dial.tsx';
import { ask } from '../screen-protocol.ts';
import type { Profile } from './profile.ts';

export function ProfileDial({ profile }: { profile: Profile }) {
  return (
    <Dial
      strictness={profile.settings.strictness}
      onChange={(strictness) => profile.change(() => ask('configure', { strictness }))}
    />
  );
}
