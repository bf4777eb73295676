import type { ComponentChild } from 'preact';
import { usePaged } from '../../ui/paged.tsx';

interface GridProps<Row> {
  name: string;
  headings: string[];
  rows: Row[];
  cells(row: Row): [text: string, ...figures: ComponentChild[]];
}

/** A table of any length whose first column is the user's text. */
export function Grid<Row>({ name, headings, rows, cells }: GridProps<Row>) {
  const [shown, more] = usePaged(rows);
  return (
    <>
      <table class="grid small" id={name}>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col">
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {shown.map(cells).map(([text, ...figures], position) => (
            <tr key={position}>
              <td>
                <span class="verbatim clamped">{text}</span>
              </td>
              {figures.map((figure, column) => (
                <td key={column} data-heading={headings[column + 1]}>
                  {figure}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
