import type { ComponentChildren } from 'preact';
import { Calibration } from '../ui/calibration/calibration.tsx';
import { Dial } from '../ui/dial.tsx';
import { saveProfile } from '../ui/files.tsx';
import { localised } from '../ui/language.ts';
import { useAttempt, useLive } from '../ui/live.ts';
import { Brand, showPage } from '../ui/page.tsx';
import { Problem } from '../ui/problem.tsx';
import { Comparison } from './comparison.tsx';
import { thread } from './demo/thread.ts';
import { DropZone } from './files/drop-zone.tsx';
import { change, consult, learner } from './filters.ts';
import { TryOut } from './try-out.tsx';
import './playground.css';

const words = localised({
  en: {
    title: 'Softpedal playground',
    other: { language: 'de', name: 'Deutsch' },
    demo: 'Demo page for the extension',
    headline: 'A comment filter that knows where you draw the line',
    lead:
      'Softpedal hides the comments that you find aggressive, in English and German. Try it ' +
      'here: it runs in this tab, and nothing that you answer, type or drop leaves your device.',
    compare: [
      'One thread, two readers',
      `Made-up comments under “${thread.title}”. Where the two differ, the row is marked.`,
    ],
    type: ['Try your own', 'Type or paste comments, and see each decision with its reason.'],
    files: [
      'Bring a file',
      'Judge a whole file of comments. If it has people’s votes, see where they disagree.',
    ],
    keep: [
      'Take it with you',
      'Your answers last as long as this tab. Save them, and import the file in the extension’s settings.',
    ],
    save: 'Save my profile',
    footer: 'The filter makes mistakes in both directions. Hiding a comment never deletes it.',
  },
  de: {
    title: 'Softpedal ausprobieren',
    other: { language: 'en', name: 'English' },
    demo: 'Demoseite für die Erweiterung',
    headline: 'Ein Kommentarfilter, der deine Grenze kennt',
    lead:
      'Softpedal blendet Kommentare aus, die du aggressiv findest, auf Deutsch und Englisch. ' +
      'Probier es aus: Es läuft in diesem Tab, und nichts verlässt dein Gerät.',
    compare: [
      'Eine Diskussion, zwei Ansichten',
      `Erfundene Kommentare zu „${thread.title}“. Unterschiede sind markiert.`,
    ],
    type: [
      'Probier eigene',
      'Tippe Kommentare oder füge sie ein, und sieh jede Entscheidung mit ihrem Grund.',
    ],
    files: [
      'Bring eine Datei mit',
      'Lass eine ganze Datei beurteilen. Enthält sie Stimmen, siehst du, worüber sie uneins sind.',
    ],
    keep: [
      'Nimm es mit',
      'Deine Antworten bleiben so lange wie dieser Tab. Speichere sie und importiere die Datei in der Erweiterung.',
    ],
    save: 'Mein Profil speichern',
    footer: 'Der Filter irrt sich in beide Richtungen. Ausblenden löscht nie einen Kommentar.',
  },
});

function Playground() {
  const { value: overview, error } = useLive(() => consult((filters) => filters.overview()));
  const [attempt, changeError] = useAttempt();
  const turnDial = (strictness: number) =>
    attempt(() => change((filters) => filters.configure({ strictness })));
  const save = async () => saveProfile(await consult((filters) => filters.exportProfile()));
  return (
    <div class="page stack loose">
      <header class="row spread">
        <Brand />
        <nav class="row wide small">
          <a href={`demo.html${location.search}`}>{words.demo}</a>
          <a href={`?lang=${words.other.language}`} lang={words.other.language}>
            {words.other.name}
          </a>
        </nav>
      </header>
      <main class="stack loose">
        <div class="columns hero">
          <div class="stack">
            <h1>{words.headline}</h1>
            <p class="lead">{words.lead}</p>
            <Problem error={changeError ?? error} />
          </div>
          <Calibration learner={learner} languages={overview?.languages ?? []} />
        </div>
        <Part
          heading={words.compare}
          aside={<Dial strictness={overview?.strictness ?? 0} onChange={turnDial} />}
        >
          <Comparison />
        </Part>
        <Part heading={words.type}>
          <TryOut />
        </Part>
        <Part heading={words.files}>
          <DropZone />
        </Part>
        <Part heading={words.keep}>
          <div>
            <button type="button" class="button" onClick={() => attempt(save)}>
              {words.save}
            </button>
          </div>
        </Part>
      </main>
      <footer class="soft small">{words.footer}</footer>
    </div>
  );
}

interface PartProps {
  heading: string[];
  aside?: ComponentChildren;
  children: ComponentChildren;
}

function Part({ heading: [title, hint], aside, children }: PartProps) {
  return (
    <section class="stack" aria-label={title}>
      <div class="entry part-heading">
        <div class="stack tight">
          <h2>{title}</h2>
          <p class="soft">{hint}</p>
        </div>
        {aside}
      </div>
      {children}
    </section>
  );
}

showPage(words.title, <Playground />);
