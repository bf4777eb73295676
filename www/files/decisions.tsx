import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { Decision, Table } from 'softpedal';
import { Choice } from '../../ui/choice.tsx';
import { interfaceLanguage, localised, number, percent } from '../../ui/language.ts';
import { useLive } from '../../ui/live.ts';
import { Problem } from '../../ui/problem.tsx';
import { consult } from '../filters.ts';
import { VerdictTag } from '../verdict.tsx';
import { Grid } from './grid.tsx';

const words = localised({
  en: {
    progress: 'Progress',
    summary: (hidden: number, all: number) => `${number(hidden)} of ${number(all)} hidden for you`,
    which: 'Rows to list',
    subsets: { all: 'All', hidden: 'Hidden', shown: 'Shown' },
    headings: ['Comment', 'You', 'Unknown reader', 'Decision'],
  },
  de: {
    progress: 'Fortschritt',
    summary: (hidden: number, all: number) =>
      `${number(hidden)} von ${number(all)} für dich ausgeblendet`,
    which: 'Aufgelistete Zeilen',
    subsets: { all: 'Alle', hidden: 'Ausgeblendete', shown: 'Sichtbare' },
    headings: ['Kommentar', 'Du', 'Unbekannte', 'Entscheidung'],
  },
});

/** Between two batches the worker is free for the rest of the page. */
const BATCH = 250;

export function Decisions({ table, children }: { table: Table; children: ComponentChildren }) {
  const [done, setDone] = useState(0);
  const [subset, setSubset] = useState<keyof typeof words.subsets>('all');
  const { value: results, error } = useLive(async (signal) => {
    const results: { text: string; decision: Decision }[] = [];
    while (results.length < table.rows.length && !signal.aborted) {
      const rows = table.rows.slice(results.length, results.length + BATCH);
      const texts = rows.map((row) => row[table.textColumn] ?? '');
      const decisions = await consult((filters) => filters.decide(texts, interfaceLanguage));
      results.push(...decisions.map((decision, at) => ({ decision, text: texts[at] ?? '' })));
      if (!signal.aborted) setDone(results.length);
    }
    return results;
  }, table);
  const those = (hide: boolean) => results?.filter(({ decision }) => decision.hide === hide) ?? [];
  return (
    <>
      <div class="row spread pickers">
        {children}
        <Choice label={words.which} options={words.subsets} value={subset} onChange={setSubset} />
      </div>
      <Problem error={error} />
      {!error && done < table.rows.length && (
        <progress aria-label={words.progress} value={done} max={table.rows.length} />
      )}
      {results && (
        <>
          <p role="status">{words.summary(those(true).length, results.length)}</p>
          <Grid
            name="decisions"
            headings={words.headings}
            rows={subset === 'all' ? results : those(subset === 'hidden')}
            cells={({ text, decision }) => [
              text,
              decision.language ? percent(decision.score) : '–',
              decision.language ? percent(decision.crowd) : '–',
              <VerdictTag key="verdict" decision={decision} />,
            ]}
          />
        </>
      )}
    </>
  );
}
