// Type or paste comments, and watch each decision with its grounds.
import { useState } from 'preact/hooks';
import { CATEGORIES, type Decision } from 'softpedal/bare';
import { categoryNames } from '../ui/categories.ts';
import { interfaceLanguage, languageName, localised, percent } from '../ui/language.ts';
import { useAttempt, useLive } from '../ui/live.ts';
import { usePaged } from '../ui/paged.tsx';
import { Problem } from '../ui/problem.tsx';
import { consult } from './filters.ts';
import { Correct, VerdictTag } from './verdict.tsx';

const words = localised({
  en: {
    label: 'Comments, one on each line',
    example: 'Thanks, that helped a lot.\nShut up, you clueless idiot.',
    score: 'You would hide it',
    crowd: 'An unknown reader',
    empty: 'The decisions appear here as you type.',
  },
  de: {
    label: 'Kommentare, einer je Zeile',
    example: 'Danke, das hat mir sehr geholfen.\nHalt die Klappe, du ahnungsloser Idiot.',
    score: 'Du würdest ausblenden',
    crowd: 'Unbekannte',
    empty: 'Die Entscheidungen erscheinen hier, während du tippst.',
  },
});

/** Categories below this chance are left out. */
const WORTH_SHOWING = 0.2;

export function TryOut() {
  const [typed, setTyped] = useState(words.example);
  const [lines, more] = usePaged(typed.split('\n').filter((line) => line.trim()));
  const [attempt, changeError] = useAttempt();
  const { value: results = [], error } = useLive(async () => {
    const decisions = await consult((filters) => filters.decide(lines, interfaceLanguage));
    return decisions.map((decision, position) => ({ decision, text: lines[position] ?? '' }));
  }, lines.join('\n'));
  return (
    <div class="columns try-out">
      <label class="stack tight">
        <span class="soft small">{words.label}</span>
        <textarea rows={7} value={typed} onInput={(event) => setTyped(event.currentTarget.value)} />
      </label>
      <div class="card stack" id="results">
        {lines.length === 0 && <p class="soft">{words.empty}</p>}
        {results.map(({ text, decision }, position) => (
          <div key={position} class="stack tight result" data-hide={decision.hide}>
            <p class="verbatim clamped">{text}</p>
            <div class="row spread">
              <span class="row" role="status">
                <VerdictTag decision={decision} />
                <span class="soft small">
                  {decision.language && languageName(decision.language)}
                </span>
              </span>
              <Correct text={text} decision={decision} attempt={attempt} />
            </div>
            {decision.language && <Chances decision={decision} />}
          </div>
        ))}
        {more}
        <Problem error={changeError ?? error} />
      </div>
    </div>
  );
}

function Chances({ decision: { score, crowd, categories } }: { decision: Decision }) {
  const kinds = CATEGORIES.map((kind) => [categoryNames[kind], categories[kind] ?? 0] as const);
  const chances = [
    [words.score, score] as const,
    [words.crowd, crowd] as const,
    ...kinds.filter(([, chance]) => chance >= WORTH_SHOWING),
  ];
  return (
    <div class="chances small soft">
      {chances.map(([name, chance]) => (
        <p key={name}>
          <span>{name}</span>
          <span class="bar" style={{ '--share': `${100 * chance}%` }} />
          <span>{percent(chance)}</span>
        </p>
      ))}
    </div>
  );
}
