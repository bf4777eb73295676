// Controversy and conformity (Kanclerz et al. 2021) of the votes in the user's file.
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { CrowdFigures, Table } from 'softpedal';
import { counted, interfaceLanguage, localised, number, percent } from '../../ui/language.ts';
import { useLive } from '../../ui/live.ts';
import { Problem } from '../../ui/problem.tsx';
import { consult } from '../filters.ts';
import { ColumnPicker } from './column-picker.tsx';
import { Grid } from './grid.tsx';
import { guessColumns, guessHidingValues, readVotes, voteValues } from './votes.ts';

const words = localised({
  en: {
    columns: {
      vote: 'Vote, or number of votes to hide',
      rater: 'Rater',
      total: 'Number of all votes',
    },
    hiding: 'Values that mean “hide”',
    pick: 'Pick the column with the votes, and say which of its values mean “hide”.',
    tooMany: 'This column has too many different values to be a vote.',
    unusable: (count: number) =>
      `Left out for lack of a text or a valid vote: ${counted(count, 'row', 'rows')}.`,
    controversy:
      'Controversy is the entropy of a text’s votes: 0 when all agree, 1 at an even split.',
    texts: ['Text', 'Votes', 'To hide', 'Controversy'],
    conformity:
      'Conformity is how often a rater sides with the majority. Weighted, it is the mean share of votes that agree with theirs.',
    raters: ['Rater', 'Votes', 'Conformity', 'Weighted'],
  },
  de: {
    columns: {
      vote: 'Stimme oder Zahl der Stimmen fürs Ausblenden',
      rater: 'Person',
      total: 'Zahl aller Stimmen',
    },
    hiding: 'Werte, die „ausblenden“ bedeuten',
    pick: 'Wähle die Spalte mit den Stimmen und die Werte, die „ausblenden“ bedeuten.',
    tooMany: 'Diese Spalte hat zu viele verschiedene Werte für eine Stimme.',
    unusable: (count: number) =>
      `Ohne Text oder gültige Stimme, daher ausgelassen: ${counted(count, 'Zeile', 'Zeilen')}.`,
    controversy:
      'Kontroversität ist die Entropie der Stimmen zu einem Text: 0 bei Einigkeit, 1 bei einem Patt.',
    texts: ['Text', 'Stimmen', 'Ausblenden', 'Kontroversität'],
    conformity:
      'Konformität ist, wie oft jemand mit der Mehrheit stimmt. Gewichtet ist sie der mittlere Anteil gleicher Stimmen.',
    raters: ['Person', 'Stimmen', 'Konformität', 'Gewichtet'],
  },
});

const MOST_VALUES = 20;

export function Crowd({ table, children }: { table: Table; children: ComponentChildren }) {
  const [columns, setColumns] = useState(() => guessColumns(table));
  const [ticked, setTicked] = useState<string[]>();
  const values = useMemo(() => voteValues(table, columns.vote), [table, columns.vote]);
  const hiding = useMemo(() => ticked ?? guessHidingValues(values), [ticked, values]);
  const hasCounts = columns.total >= 0;
  const ready = columns.vote >= 0 && (hasCounts || hiding.length > 0);
  const { value, error } = useLive(
    async () => {
      if (!ready) return undefined;
      const { votes, unusable } = readVotes(table, columns, hiding);
      return { unusable, figures: await consult((filters) => filters.crowdFigures(votes)) };
    },
    useMemo(() => [table, columns, hiding], [table, columns, hiding]),
  );
  const toggle = (value: string) =>
    setTicked(
      hiding.includes(value) ? hiding.filter((other) => other !== value) : [...hiding, value],
    );
  return (
    <>
      <div class="row pickers">
        {children}
        {(['vote', 'rater', 'total'] as const).map((role) => (
          <ColumnPicker
            key={role}
            name={role}
            label={words.columns[role]}
            columns={table.columns}
            value={columns[role]}
            optional
            onChange={(column) => {
              setColumns({ ...columns, [role]: column });
              if (role === 'vote') setTicked(undefined);
            }}
          />
        ))}
      </div>
      {!hasCounts && values.length > 0 && values.length <= MOST_VALUES && (
        <fieldset class="row wide small" aria-label={words.hiding}>
          <span class="soft">{words.hiding}</span>
          {values.map((value) => (
            <label key={value} class="verbatim">
              <input
                type="checkbox"
                checked={hiding.includes(value)}
                onChange={() => toggle(value)}
              />{' '}
              {value}
            </label>
          ))}
        </fieldset>
      )}
      {!ready && <p class="notice">{values.length > MOST_VALUES ? words.tooMany : words.pick}</p>}
      <Problem error={error} />
      {value && value.unusable > 0 && <p class="notice warm">{words.unusable(value.unusable)}</p>}
      {value && <Figures {...value.figures} />}
    </>
  );
}

const figure = (value: number) =>
  value.toLocaleString(interfaceLanguage, { minimumFractionDigits: 2, maximumFractionDigits: 2 });

function Figures({ texts, raters }: CrowdFigures) {
  return (
    <>
      <p>{words.controversy}</p>
      <Grid
        name="controversy"
        headings={words.texts}
        rows={texts.toSorted((a, b) => b.controversy - a.controversy)}
        cells={(row) => [row.text, number(row.votes), percent(row.share), figure(row.controversy)]}
      />
      {raters.length > 0 && (
        <>
          <p>{words.conformity}</p>
          <Grid
            name="conformity"
            headings={words.raters}
            rows={raters.toSorted((a, b) => a.conformity - b.conformity)}
            cells={(row) => [
              row.rater,
              number(row.votes),
              figure(row.conformity),
              figure(row.weightedConformity),
            ]}
          />
        </>
      )}
    </>
  );
}
