// Takes a file of comments, a pack or a profile, dropped anywhere on the page or chosen.
import { useEffect, useRef, useState } from 'preact/hooks';
import { LIMITS, type Table } from 'softpedal/bare';
import { FileButton, readBytes } from '../../ui/files.tsx';
import { languageName, localised } from '../../ui/language.ts';
import { useAttempt } from '../../ui/live.ts';
import { Problem } from '../../ui/problem.tsx';
import { change, consult } from '../filters.ts';
import { exampleVotes } from './example-votes.ts';
import { TableView } from './table-view.tsx';

const words = localised({
  en: {
    drop: 'Drop a file anywhere on this page',
    kinds: 'CSV, TSV, JSON, JSON Lines or plain lines. Also a pack of your own, or a profile.',
    choose: 'Choose a file…',
    example: 'Try made-up votes',
    reading: 'Reading…',
    column: 'Name of the column with the comments',
    retry: 'Read again',
    pack: (language: string) => `Your pack now judges ${language}, until you reload this page.`,
    profile: 'Your profile is now in use.',
  },
  de: {
    drop: 'Zieh eine Datei auf diese Seite',
    kinds:
      'CSV, TSV, JSON, JSON Lines oder einfache Zeilen. Auch ein eigenes Paket oder ein Profil.',
    choose: 'Datei wählen …',
    example: 'Erfundene Stimmen ausprobieren',
    reading: 'Wird gelesen …',
    column: 'Name der Spalte mit den Kommentaren',
    retry: 'Erneut lesen',
    pack: (language: string) =>
      `Dein Paket beurteilt jetzt ${language}, bis du die Seite neu lädst.`,
    profile: 'Dein Profil wird jetzt verwendet.',
  },
});

/** What came of a file: its rows, or a sentence. */
async function take(file: File, textColumn?: string): Promise<Table | string> {
  if (/\.pack$/i.test(file.name)) {
    const bytes = await readBytes(file, LIMITS.packBytes);
    const { language } = await change((filters) => filters.addPack(bytes));
    return words.pack(languageName(language));
  }
  const bytes = await readBytes(file, LIMITS.tableBytes);
  if (/\.json$/i.test(file.name) && (await importedAsProfile(bytes))) return words.profile;
  return consult((filters) => filters.readTable(bytes, { name: file.name, textColumn }));
}

async function importedAsProfile(bytes: Uint8Array): Promise<boolean> {
  if (bytes.length > LIMITS.profileBytes) return false;
  try {
    await change((filters) => filters.importProfile(bytes));
    return true;
  } catch (error) {
    if ((error as { code?: string }).code === 'not_a_profile') return false;
    throw error;
  }
}

export function DropZone() {
  const [opened, setOpened] = useState<{ file: File; outcome?: Table | string }>();
  const [attempt, error] = useAttempt();
  const zone = useRef<HTMLDivElement>(null);
  const open = (file: File, textColumn?: string) =>
    attempt(async () => {
      setOpened({ file });
      zone.current?.scrollIntoView({ block: 'center' });
      const outcome = await take(file, textColumn);
      setOpened((latest) => (latest?.file === file ? { file, outcome } : latest));
    });
  const dragging = useFileDrop(open);
  return (
    <>
      <div class="drop-zone" data-dragging={dragging} ref={zone}>
        <strong>{words.drop}</strong>
        <span class="soft small">{words.kinds}</span>
        <div class="row wide">
          <FileButton name="file" onFile={open}>
            {words.choose}
          </FileButton>
          <button type="button" class="link" name="example" onClick={() => open(exampleVotes())}>
            {words.example}
          </button>
        </div>
      </div>
      <Problem error={error} file={opened?.file.name} />
      {opened && lacksColumn(error) && (
        <ColumnForm onColumn={(column) => open(opened.file, column)} />
      )}
      {opened && typeof opened.outcome === 'object' && (
        <TableView name={opened.file.name} table={opened.outcome} />
      )}
      {opened && !error && typeof opened.outcome !== 'object' && (
        <p class="notice" role="status">
          {opened.outcome ?? words.reading}
        </p>
      )}
    </>
  );
}

/** Naming a column cannot help with a workbook or a broken file. */
function lacksColumn(error: unknown): boolean {
  return error instanceof Error && error.message.includes('the columns are');
}

function ColumnForm({ onColumn }: { onColumn(name: string): void }) {
  return (
    <form
      class="row"
      onSubmit={(event) => {
        event.preventDefault();
        onColumn(String(new FormData(event.currentTarget).get('column')));
      }}
    >
      <label class="row">
        {words.column}
        <input type="text" name="column" required />
      </label>
      <button type="submit" class="button">
        {words.retry}
      </button>
    </form>
  );
}

/** Tells whether a file is being held over the page. */
function useFileDrop(onFile: (file: File) => unknown): boolean {
  const [dragging, setDragging] = useState(false);
  useEffect(() => {
    const listen = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setDragging(event.type === 'dragover');
      const file = event.dataTransfer.files[0];
      if (event.type === 'drop' && file) onFile(file);
    };
    const listening = new AbortController();
    for (const type of ['dragover', 'dragleave', 'drop'] as const) {
      window.addEventListener(type, listen, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [onFile]);
  return dragging;
}
