// A file of comments: the decision for each, or what its votes say about the crowd.
import { useMemo, useState } from 'preact/hooks';
import type { Table } from 'softpedal';
import { Choice } from '../../ui/choice.tsx';
import { counted, localised } from '../../ui/language.ts';
import { ColumnPicker } from './column-picker.tsx';
import { Crowd } from './crowd.tsx';
import { Decisions } from './decisions.tsx';
import { guessColumns } from './votes.ts';

const words = localised({
  en: {
    rows: (count: number) => counted(count, 'row', 'rows'),
    view: 'View',
    views: { decisions: 'Decisions', crowd: 'Controversy and conformity' },
    text: 'Comments',
  },
  de: {
    rows: (count: number) => counted(count, 'Zeile', 'Zeilen'),
    view: 'Ansicht',
    views: { decisions: 'Entscheidungen', crowd: 'Kontroversität und Konformität' },
    text: 'Kommentare',
  },
});

export function TableView({ name, table: read }: { name: string; table: Table }) {
  const [textColumn, setTextColumn] = useState(read.textColumn);
  const table = useMemo(() => ({ ...read, textColumn }), [read, textColumn]);
  const [view, setView] = useState<'decisions' | 'crowd'>(() => {
    const { vote, rater, total } = guessColumns(read);
    return vote >= 0 && (rater >= 0 || total >= 0) ? 'crowd' : 'decisions';
  });
  const picker = table.columns.length > 1 && (
    <ColumnPicker
      name="text"
      label={words.text}
      columns={table.columns}
      value={textColumn}
      onChange={setTextColumn}
    />
  );
  return (
    <div class="card stack" id="table">
      <div class="row spread">
        <h3 class="verbatim">
          {name} <span class="tag plain">{words.rows(table.rows.length)}</span>
        </h3>
        <Choice label={words.view} options={words.views} value={view} onChange={setView} />
      </div>
      {view === 'crowd' ? (
        <Crowd table={table}>{picker}</Crowd>
      ) : (
        <Decisions table={table}>{picker}</Decisions>
      )}
    </div>
  );
}
