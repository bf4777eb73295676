import { useId, useState } from 'preact/hooks';
import { localised } from './language.ts';

const words = localised({
  en: {
    label: 'How much to hide',
    ends: ['Looser', 'Stricter'],
    positions: ['Much less', 'Less', 'As learnt', 'More', 'Much more'],
  },
  de: {
    label: 'Wie viel ausblenden?',
    ends: ['Lockerer', 'Strenger'],
    positions: ['Viel weniger', 'Weniger', 'Wie gelernt', 'Mehr', 'Viel mehr'],
  },
});

interface DialProps {
  strictness: number;
  /** Resolves once `strictness` has its new value, or the change has failed. */
  onChange(strictness: number): Promise<unknown>;
}

export function Dial({ strictness, onChange }: DialProps) {
  const id = useId();
  // The thumb follows the hand at once, and falls back if the change is not stored.
  const [held, setHeld] = useState<number>();
  const value = held ?? strictness;
  const position = words.positions[2 + Math.sign(value) * Math.ceil(Math.abs(value) * 2)];
  const move = async (to: number) => {
    setHeld(to);
    await onChange(to);
    setHeld((now) => (now === to ? undefined : now));
  };
  return (
    <div class="dial stack tight">
      <div class="row spread">
        <label for={id}>
          <strong>{words.label}</strong>
        </label>
        <span class="tag">{position}</span>
      </div>
      <input
        id={id}
        type="range"
        min={-1}
        max={1}
        step={0.25}
        value={value}
        aria-valuetext={position}
        onInput={(event) => move(event.currentTarget.valueAsNumber)}
      />
      <div class="row spread soft small" aria-hidden="true">
        <span>{words.ends[0]}</span>
        <span>{words.ends[1]}</span>
      </div>
    </div>
  );
}
