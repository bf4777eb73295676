import { localised } from '../../ui/language.ts';

const none = localised({ en: '(none)', de: '(keine)' });

interface ColumnPickerProps {
  name: string;
  label: string;
  columns: string[];
  /** A position in `columns`, or -1 where `optional`. */
  value: number;
  optional?: boolean;
  onChange(column: number): void;
}

export function ColumnPicker({
  name,
  label,
  columns,
  value,
  optional,
  onChange,
}: ColumnPickerProps) {
  return (
    <label class="stack tight small picker">
      <span class="soft">{label}</span>
      <select
        name={name}
        value={value}
        onChange={(event) => onChange(Number(event.currentTarget.value))}
      >
        {optional && <option value={-1}>{none}</option>}
        {columns.map((column, position) => (
          <option key={position} value={position}>
            {column}
          </option>
        ))}
      </select>
    </label>
  );
}
