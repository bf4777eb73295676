// The card that asks "show or hide?" and then tells the reader where they stand.
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Choice } from '../choice.tsx';
import { interfaceLanguage, languageName, localised } from '../language.ts';
import { useLive } from '../live.ts';
import { Problem } from '../problem.tsx';
import type { Learner } from './learner.ts';
import { QuestionCard } from './question-card.tsx';
import { StandingSummary } from './standing.tsx';
import { useRound } from './use-round.ts';
import './calibration.css';

const words = localised({
  en: {
    title: 'Where do you draw the line?',
    invitation:
      'People differ. Answer about eight “show or hide?” questions and the filter fits you. ' +
      'It takes a minute.',
    warning: 'The examples are made up, and some are very rude.',
    skipped: 'The default filter is on',
    later: 'It hides what most people would. You can answer the questions whenever you like.',
    language: 'Language of the questions',
    start: 'Start',
    skip: 'Skip for now',
    more: 'Answer more',
    undo: 'Undo last answer',
    restart: 'Start again',
  },
  de: {
    title: 'Wo ziehst du die Grenze?',
    invitation:
      'Menschen sind verschieden. Beantworte etwa acht Fragen „Zeigen oder ausblenden?“, und ' +
      'der Filter passt zu dir. Das dauert eine Minute.',
    warning: 'Die Beispiele sind erfunden, manche sind sehr grob.',
    skipped: 'Der Standardfilter ist aktiv',
    later: 'Er blendet aus, was die meisten ausblenden würden. Die Fragen kannst du nachholen.',
    language: 'Sprache der Fragen',
    start: 'Los geht’s',
    skip: 'Erst mal überspringen',
    more: 'Weitere Fragen',
    undo: 'Letzte Antwort zurücknehmen',
    restart: 'Neu beginnen',
  },
});

export function Calibration({ learner, languages }: { learner: Learner; languages: string[] }) {
  const [chosen, setLanguage] = useState<string>(interfaceLanguage);
  const language = languages.includes(chosen) ? chosen : interfaceLanguage;
  const [skipped, setSkipped] = useState(false);
  const round = useRound(learner, language);
  const { question } = round;
  const { value: known, error } = useLive(
    async () => {
      if (question) return undefined;
      const standing = await learner.standing(language);
      return { standing, hasMore: (await learner.nextQuestion(language, [])) !== null };
    },
    `${language} ${question !== null}`,
  );

  const standing = known?.standing.answers ? known.standing : undefined;
  const waiting = !known && round.steps.length > 0;
  const view = question ? 'question' : waiting ? 'waiting' : standing ? 'standing' : 'invitation';
  const card = useFocusOnHeading(`${view} ${skipped}`);
  const action = (name: 'start' | 'undo' | 'restart', label: string, look: string) => (
    <button type="button" class={look} name={name} onClick={round[name]}>
      {label}
    </button>
  );

  return (
    <div class="card stack calibration" data-view={view} ref={card}>
      {question && <QuestionCard round={round} question={question} language={language} />}
      {view === 'standing' && standing && <StandingSummary standing={standing} />}
      {view === 'invitation' && (
        <>
          <h2 tabIndex={-1}>{skipped ? words.skipped : words.title}</h2>
          <p>{skipped ? words.later : words.invitation}</p>
          <p class="notice warm">{words.warning}</p>
        </>
      )}
      {(view === 'invitation' || view === 'standing') && (
        <div class="stack actions">
          <div class="row" hidden={languages.length === 0}>
            <span class="soft small">{words.language}</span>
            <Choice
              label={words.language}
              options={Object.fromEntries(languages.map((tag) => [tag, languageName(tag)]))}
              value={language}
              onChange={setLanguage}
            />
          </div>
          <div class="row wide">
            {!standing && action('start', words.start, 'button primary')}
            {!standing && !skipped && (
              <button type="button" class="link" name="skip" onClick={() => setSkipped(true)}>
                {words.skip}
              </button>
            )}
            {standing && known?.hasMore && action('start', words.more, 'button')}
            {standing && round.steps.length > 0 && action('undo', words.undo, 'link')}
            {standing && action('restart', words.restart, 'link')}
          </div>
        </div>
      )}
      <Problem error={round.error ?? error} />
    </div>
  );
}

/**
 * When a view replaces the button that led to it, the keyboard carries on in the new view.
 * A plain effect would run a frame later, and take the focus from a reader who has moved it since.
 */
function useFocusOnHeading(view: string) {
  const card = useRef<HTMLDivElement>(null);
  const used = useRef(false);
  useLayoutEffect(() => {
    const markUsed = () => {
      used.current = true;
    };
    card.current?.addEventListener('click', markUsed, { once: true });
  }, []);
  useLayoutEffect(() => {
    const active = document.activeElement;
    const isHere = active === document.body || card.current?.contains(active);
    if (view && used.current && isHere) card.current?.querySelector('h2')?.focus();
  }, [view]);
  return card;
}
