// How a decision is told, and corrected.
import type { Decision } from 'softpedal';
import { localised } from '../ui/language.ts';
import type { Attempt } from '../ui/live.ts';
import { reasonNames } from '../ui/reasons.ts';
import { learner } from './filters.ts';

const words = localised({
  en: {
    hidden: 'Hidden',
    shown: 'Shown',
    unsupported: 'Shown: language not supported',
    fine: 'This was fine',
    hide: 'Hide like this',
  },
  de: {
    hidden: 'Ausgeblendet',
    shown: 'Sichtbar',
    unsupported: 'Sichtbar: Sprache nicht unterstützt',
    fine: 'War in Ordnung',
    hide: 'Solche ausblenden',
  },
});

export function verdictText({ reason, language }: Decision): string {
  if (reason) return `${words.hidden}: ${reasonNames[reason]}`;
  return language ? words.shown : words.unsupported;
}

export function VerdictTag({ decision }: { decision: Decision }) {
  const look = decision.hide ? 'warm' : decision.language ? '' : 'plain';
  return <span class={`tag ${look}`}>{verdictText(decision)}</span>;
}

interface CorrectProps {
  text: string;
  decision: Decision;
  attempt: Attempt;
}

export function Correct({ text, decision: { hide, language }, attempt }: CorrectProps) {
  const correct = () => learner.label({ text, hide: !hide, language, source: 'correction' });
  return (
    <button type="button" class="link small" name="correct" onClick={() => attempt(correct)}>
      {hide ? words.fine : words.hide}
    </button>
  );
}
