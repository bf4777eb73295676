import { useId } from 'preact/hooks';

interface ChoiceProps<Value extends string> {
  label: string;
  /** The name to show for each value. */
  options: Record<Value, string>;
  value: NoInfer<Value> | undefined;
  onChange(value: NoInfer<Value>): void;
}

/** Radio buttons that look like a row of segments. */
export function Choice<Value extends string>(props: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class="choice" aria-label={props.label}>
      {(Object.keys(props.options) as Value[]).map((value) => (
        <label key={value}>
          <input
            class="visually-hidden"
            type="radio"
            name={name}
            value={value}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
          />
          {props.options[value]}
        </label>
      ))}
    </fieldset>
  );
}
