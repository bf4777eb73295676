// Turns the rows of a table into votes, by the columns that the user picked.
import { LIMITS, type Table, type Vote } from 'softpedal/bare';

/** A position in `Table.columns`, or -1 for none. */
type Column = number;

export interface VoteColumns {
  rater: Column;
  /** One rater's vote; with `total`, the number of votes to hide. */
  vote: Column;
  total: Column;
}

const NAMES: Record<keyof VoteColumns, RegExp> = {
  rater: /^(rater|annotator|worker|judge|bewerter)/i,
  vote: /^(hide|label|vote|rating|toxic|aggress|offensive|reject|stimme|urteil)/i,
  total: /^(total([ _]?votes)?|raters|annotators|gesamt)$/i,
};

const LIKELY_HIDE = /^(1,0+|true|yes|y|x|hide|removed|rejected|toxic|offensive|ja|wahr)$/i;
const NO_VOTE = /^(-|#?n\/?a|nan|null|\\n|)$/i;

/** Only a first suggestion: the user sees it, and can pick others. */
export function guessColumns({ columns, textColumn }: Table): VoteColumns {
  const find = (role: keyof VoteColumns) =>
    columns.findIndex((name, column) => column !== textColumn && NAMES[role].test(name));
  const total = find('total');
  return { rater: total < 0 ? find('rater') : -1, vote: find('vote'), total };
}

export function voteValues({ rows }: Table, column: Column): string[] {
  const values = new Set(rows.map((row) => cell(row, column)));
  return [...values]
    .filter((value) => !NO_VOTE.test(value))
    .sort(new Intl.Collator('en', { numeric: true }).compare);
}

/** On a scale such as 1 to 5, a 1 is no "yes", so nothing is suggested. */
export function guessHidingValues(values: string[]): string[] {
  const isScale = values.some((value) => Number(value) > 1);
  return isScale ? [] : values.filter((value) => Number(value) === 1 || LIKELY_HIDE.test(value));
}

/** `unusable` counts the rows that hold no vote, so that none is dropped silently. */
export function readVotes(table: Table, columns: VoteColumns, hiding: string[]) {
  const votes: Vote[] = [];
  let unusable = 0;
  for (const row of table.rows) {
    const text = cell(row, table.textColumn);
    const vote = cell(row, columns.vote);
    const counted = columns.total >= 0;
    const toHide = counted ? count(vote) : Number(hiding.includes(vote));
    const total = counted ? count(cell(row, columns.total)) : 1;
    const whole = Number.isInteger(toHide) && Number.isInteger(total);
    if (!text || NO_VOTE.test(vote) || !whole || toHide < 0 || total < Math.max(toHide, 1)) {
      unusable++;
      continue;
    }
    if (votes.length + total > LIMITS.batch) {
      throw Object.assign(new Error(`the limit is ${LIMITS.batch} votes`), { code: 'too_large' });
    }
    const rater = counted ? null : cell(row, columns.rater) || null;
    for (let cast = 0; cast < total; cast++) votes.push({ text, rater, hide: cast < toHide });
  }
  return { votes, unusable };
}

/** "1.000" is one to some and a thousand to others. */
function count(written: string): number {
  return /\.\d{3}$/.test(written) ? Number.NaN : Number(written.normalize('NFKC'));
}

/** Texts that differ only in spacing are one text, as in the command's study. */
function cell(row: string[], column: Column): string {
  return row[column]?.replace(/\s+/g, ' ').trim() ?? '';
}
