import type { ComponentChildren } from 'preact';

interface FileButtonProps {
  children: ComponentChildren;
  name: string;
  onFile(file: File): void;
}

export function FileButton({ children, name, onFile }: FileButtonProps) {
  const chosen = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    // Otherwise the same file, once mended, could not be chosen again.
    input.value = '';
    if (file) onFile(file);
  };
  return (
    <label class="button">
      <input
        class="visually-hidden"
        type="file"
        name={name}
        onChange={(event) => chosen(event.currentTarget)}
      />
      {children}
    </label>
  );
}

/** Refuses a file past the limit before reading any of it. */
export async function readBytes(file: File, limit: number): Promise<Uint8Array<ArrayBuffer>> {
  if (file.size <= limit) return new Uint8Array(await file.arrayBuffer());
  const message = `the limit is ${Math.floor(limit / 2 ** 20)} MiB`;
  throw Object.assign(new Error(message), { code: 'too_large' });
}

export function saveProfile(json: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  link.download = 'softpedal-profile.json';
  link.click();
}
