import { Calibration } from '../../../ui/calibration/calibration.tsx';
import { localised } from '../../../ui/language.ts';
import { Brand, showPage } from '../../../ui/page.tsx';
import { Problem } from '../../../ui/problem.tsx';
import { AccessNotice, PrivateWindowNotice } from '../../screens/notices.tsx';
import { learner, useProfile } from '../../screens/profile.ts';

const words = localised({
  en: {
    title: 'Welcome to Softpedal',
    settings: 'Settings',
    headline: 'Read the comments. Skip the abuse.',
    lead:
      'Softpedal hides the comments that you find aggressive, in English and German. It is ' +
      'already on: open any page with comments.',
    tips: {
      'Nothing is gone': 'A hidden comment becomes one quiet line. Press Show to read it anyway.',
      'It learns from you':
        'Right-click a comment to hide more like it, or say that a hidden one was fine. Pin ' +
        'Softpedal to the toolbar for the dial and the pause.',
      'It stays on this device':
        'No account and no server. Only your answers and settings are saved, in this browser.',
    } as Record<string, string>,
  },
  de: {
    title: 'Willkommen bei Softpedal',
    settings: 'Einstellungen',
    headline: 'Kommentare lesen. Ohne das Gepöbel.',
    lead:
      'Softpedal blendet Kommentare aus, die du aggressiv findest, auf Deutsch und Englisch. Es ' +
      'läuft schon: Öffne eine Seite mit Kommentaren.',
    tips: {
      'Nichts ist weg':
        'Ein ausgeblendeter Kommentar wird zu einer leisen Zeile. Ein Klick, und du liest ihn doch.',
      'Es lernt von dir':
        'Per Rechtsklick blendest du ähnliche Kommentare aus oder gibst einen wieder frei. Hefte ' +
        'Softpedal an die Symbolleiste, dort sind Regler und Pause.',
      'Es bleibt auf diesem Gerät':
        'Kein Konto, kein Server. Gespeichert werden nur deine Antworten und Einstellungen, in diesem Browser.',
    },
  },
});

function Welcome() {
  const { profile, error } = useProfile();
  return (
    <div class="page stack loose">
      <header class="row spread">
        <Brand />
        <a href="options.html">{words.settings}</a>
      </header>
      <main class="stack loose">
        <div class="columns hero">
          <div class="stack">
            <h1>{words.headline}</h1>
            <p class="lead">{words.lead}</p>
            <AccessNotice />
            <PrivateWindowNotice />
            <Problem error={error} />
          </div>
          <Calibration learner={learner} languages={profile?.languages ?? []} />
        </div>
        <ul class="columns tips">
          {Object.entries(words.tips).map(([heading, text]) => (
            <li key={heading} class="stack tight">
              <h3>{heading}</h3>
              <p class="soft">{text}</p>
            </li>
          ))}
        </ul>
      </main>
    </div>
  );
}

showPage(words.title, <Welcome />);
