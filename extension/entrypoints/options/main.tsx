import type { ComponentChild } from 'preact';
import { Calibration } from '../../../ui/calibration/calibration.tsx';
import { localised } from '../../../ui/language.ts';
import { Brand, showPage } from '../../../ui/page.tsx';
import { Problem } from '../../../ui/problem.tsx';
import { AccessNotice, PrivateWindowNotice } from '../../screens/notices.tsx';
import { learner, type Profile, useProfile } from '../../screens/profile.ts';
import { Answers } from './answers.tsx';
import { Data } from './data.tsx';
import { Kinds } from './kinds.tsx';
import { Lists } from './lists.tsx';
import { Look } from './look.tsx';
import { Packs } from './packs.tsx';
import { Shortcuts } from './shortcuts.tsx';
import { Sites } from './sites.tsx';
import './options.css';

const SECTIONS = {
  look: (profile) => <Look profile={profile} />,
  kinds: (profile) => <Kinds profile={profile} />,
  words: (profile) => <Lists profile={profile} list="words" />,
  authors: (profile) => <Lists profile={profile} list="authors" />,
  sites: (profile) => <Sites profile={profile} />,
  answers: (profile) => <Answers profile={profile} />,
  shortcuts: () => <Shortcuts />,
  packs: (profile) => <Packs profile={profile} />,
  data: (profile) => <Data profile={profile} />,
} satisfies Record<string, (profile: Profile) => ComponentChild>;

type SectionId = keyof typeof SECTIONS;

const title = localised({ en: 'Settings', de: 'Einstellungen' });
const calibration = localised({ en: 'Your line', de: 'Deine Grenze' });

const headings = localised<Record<SectionId, [title: string, hint: string]>>({
  en: {
    look: ['Hiding', 'Changes are saved at once, and open tabs follow.'],
    kinds: ['Kinds of comment', 'Overrule what was learnt from your answers, one kind at a time.'],
    words: ['Words', 'Whole words or phrases, in any case. Separate several with commas.'],
    authors: ['Authors', 'Names as the page shows them. They count on every site.'],
    sites: ['Sites', 'Pause a site, or filter one that is left alone by default, such as a chat.'],
    answers: [
      'Your answers',
      'The questions you answered and the comments you marked. No other comment is stored.',
    ],
    shortcuts: ['Shortcuts', 'The same actions are in the menu when you right-click a page.'],
    packs: [
      'Languages',
      'Each language is a pack. One made with “softpedal train” adds a language or replaces ours.',
    ],
    data: [
      'Your data',
      'It is stored in this browser only. Export it to keep a copy or to move it.',
    ],
  },
  de: {
    look: ['Ausblenden', 'Änderungen werden sofort gespeichert, und offene Tabs ziehen nach.'],
    kinds: [
      'Arten von Kommentaren',
      'Lege je Art fest, ob sie ausgeblendet wird, unabhängig von deinen Antworten.',
    ],
    words: ['Wörter', 'Ganze Wörter oder Wendungen, groß oder klein. Trenne mehrere mit Kommas.'],
    authors: ['Personen', 'Namen, wie die Seite sie zeigt. Sie gelten auf allen Websites.'],
    sites: [
      'Websites',
      'Pausiere eine Website, oder filtere eine sonst ausgenommene, etwa einen Chat.',
    ],
    answers: [
      'Deine Antworten',
      'Beantwortete Fragen und markierte Kommentare. Kein anderer Kommentar wird gespeichert.',
    ],
    shortcuts: [
      'Tastenkürzel',
      'Dieselben Aktionen stehen im Menü, wenn du auf eine Seite rechtsklickst.',
    ],
    packs: [
      'Sprachen',
      'Jede Sprache ist ein Paket. Eines aus „softpedal train“ ergänzt eine Sprache oder ersetzt unseres.',
    ],
    data: [
      'Deine Daten',
      'Sie liegen nur in diesem Browser. Exportiere sie zum Sichern oder Umziehen.',
    ],
  },
});

const IDS = Object.keys(SECTIONS) as SectionId[];

function Options() {
  const { profile, error } = useProfile();
  return (
    <div class="page options">
      <header class="stack">
        <Brand />
        <nav aria-label={title}>
          <a href="#calibration">{calibration}</a>
          {IDS.map((id) => (
            <a key={id} href={`#${id}`}>
              {headings[id][0]}
            </a>
          ))}
        </nav>
      </header>
      <main class="stack">
        <h1>{title}</h1>
        <AccessNotice />
        <PrivateWindowNotice />
        <Problem error={error} />
        {profile && (
          <>
            <section id="calibration" aria-label={calibration}>
              <Calibration learner={learner} languages={profile.languages} />
            </section>
            {IDS.map((id) => (
              <section key={id} class="card stack" id={id} aria-label={headings[id][0]}>
                <div class="stack tight">
                  <h2>{headings[id][0]}</h2>
                  <p class="soft">{headings[id][1]}</p>
                </div>
                {SECTIONS[id](profile)}
              </section>
            ))}
          </>
        )}
      </main>
    </div>
  );
}

showPage(`Softpedal: ${title}`, <Options />);
