// Export, import and erase.
import { useState } from 'preact/hooks';
import { FileButton, saveProfile } from '../../../ui/files.tsx';
import { counted, localised } from '../../../ui/language.ts';
import { useAttempt } from '../../../ui/live.ts';
import { Problem } from '../../../ui/problem.tsx';
import { ask } from '../../screen-protocol.ts';
import type { Profile } from '../../screens/profile.ts';
import { sentFile } from './send-file.ts';

const words = localised({
  en: {
    save: 'Export',
    open: 'Import…',
    erase: 'Erase everything…',
    confirmImport: (file: string, answers: number) =>
      `Replace your settings and ${counted(answers, 'answer', 'answers')} with those in ${file}?`,
    confirmErase: 'Erase all your answers, settings and own packs? This cannot be undone.',
    replace: 'Replace',
    reallyErase: 'Erase',
    cancel: 'Cancel',
    imported: 'The profile was imported.',
    erased: 'Everything was erased.',
  },
  de: {
    save: 'Exportieren',
    open: 'Importieren …',
    erase: 'Alles löschen …',
    confirmImport: (file: string, answers: number) =>
      `Deine Einstellungen und ${counted(answers, 'Antwort', 'Antworten')} durch die aus ${file} ersetzen?`,
    confirmErase: 'Alle Antworten, Einstellungen und eigenen Pakete löschen? Das ist endgültig.',
    replace: 'Ersetzen',
    reallyErase: 'Löschen',
    cancel: 'Abbrechen',
    imported: 'Das Profil wurde importiert.',
    erased: 'Alles wurde gelöscht.',
  },
});

/** A step that loses something, so it is put to the reader first. */
interface Plan {
  question: string;
  confirm: string;
  done: string;
  file?: string;
  run(): Promise<void>;
}

const ERASE: Plan = {
  question: words.confirmErase,
  confirm: words.reallyErase,
  done: words.erased,
  run: () => ask('erase'),
};

const takeFocus = (button: HTMLButtonElement | null) => button?.focus();

export function Data({ profile }: { profile: Profile }) {
  const [step, setStep] = useState<{ plan: Plan; stage: 'asked' | 'running' | 'done' }>();
  const [attempt, error] = useAttempt();
  const propose = (plan: Plan) => attempt(async () => setStep({ plan, stage: 'asked' }));
  const carryOut = async (plan: Plan) => {
    setStep({ plan, stage: 'running' });
    if (await attempt(plan.run)) setStep({ plan, stage: 'done' });
  };
  const importPlan = (file: File): Plan => ({
    question: words.confirmImport(file.name, profile.answers),
    confirm: words.replace,
    done: words.imported,
    file: file.name,
    run: async () => ask('importProfile', await sentFile(file)),
  });
  const save = () => profile.change(async () => saveProfile(await ask('exportProfile')));
  return (
    <>
      <div class="row">
        <button type="button" class="button" name="export" onClick={save}>
          {words.save}
        </button>
        <FileButton name="profile" onFile={(file) => propose(importPlan(file))}>
          {words.open}
        </FileButton>
        <button type="button" class="button danger" name="erase" onClick={() => propose(ERASE)}>
          {words.erase}
        </button>
      </div>
      {step?.stage === 'asked' && (
        <div class="notice warm" role="alert">
          {step.plan.question}
          <div class="row">
            <button
              type="button"
              class="button danger"
              name="confirm"
              onClick={() => carryOut(step.plan)}
            >
              {step.plan.confirm}
            </button>
            <button type="button" class="button" ref={takeFocus} onClick={() => setStep(undefined)}>
              {words.cancel}
            </button>
          </div>
        </div>
      )}
      {step?.stage === 'done' && (
        <p class="notice" role="status">
          {step.plan.done}
        </p>
      )}
      <Problem error={error} file={step?.plan.file} />
    </>
  );
}
