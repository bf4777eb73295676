import { localised } from '../../../ui/language.ts';

const add = localised({ en: 'Add', de: 'Hinzufügen' });

interface AddFormProps {
  label: string;
  placeholder: string;
  /** Tells whether they were stored. If not, what was typed stays. */
  onAdd(entries: string[]): Promise<boolean>;
}

/** Takes one entry, or several with commas between them. */
export function AddForm({ label, placeholder, onAdd }: AddFormProps) {
  const submit = async (form: HTMLFormElement) => {
    const typed = String(new FormData(form).get('entries'));
    const entries = typed
      .split(',')
      .map((entry) => entry.trim())
      .filter(Boolean);
    if (entries.length > 0 && (await onAdd(entries))) form.reset();
  };
  return (
    <form
      class="add"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(event.currentTarget);
      }}
    >
      <input
        type="text"
        name="entries"
        aria-label={label}
        placeholder={placeholder}
        autocomplete="off"
      />
      <button type="submit" class="button">
        {add}
      </button>
    </form>
  );
}
