import type { Question } from 'softpedal/bare';
import { localised } from '../language.ts';
import type { Round } from './use-round.ts';

const words = localised({
  en: {
    count: (number: number) => `Question ${number}`,
    ask: 'Would you want to see this comment?',
    again: 'You answered this one differently from others like it. Is that what you meant?',
    show: 'Show it',
    hide: 'Hide it',
    undo: 'Undo',
    pass: 'Not sure',
    stop: 'Finish now',
  },
  de: {
    count: (number: number) => `Frage ${number}`,
    ask: 'Möchtest du diesen Kommentar sehen?',
    again: 'Hier hast du anders geantwortet als bei ähnlichen. War das so gemeint?',
    show: 'Zeigen',
    hide: 'Ausblenden',
    undo: 'Zurück',
    pass: 'Weiß nicht',
    stop: 'Jetzt beenden',
  },
});

/** The filter decides when it has heard enough; most readers are asked about this many. */
const USUAL_QUESTIONS = 8;

const KEYS: Record<string, boolean> = { ArrowLeft: false, ArrowRight: true };

interface QuestionCardProps {
  round: Round;
  question: Question;
  language: string;
}

export function QuestionCard({ round, question, language }: QuestionCardProps) {
  const answered = round.steps.filter(({ hide }) => hide !== null).length;
  const onKeyDown = (event: KeyboardEvent) => {
    const hide = KEYS[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (hide === undefined || modified || event.repeat) return;
    event.preventDefault();
    void round.answer(hide);
  };
  return (
    <fieldset class="stack question" aria-label={words.ask} onKeyDown={onKeyDown}>
      <div class="row spread soft small">
        <span>{words.count(answered + 1)}</span>
        <progress
          aria-hidden="true"
          value={answered}
          max={Math.max(USUAL_QUESTIONS, answered + 1)}
        />
      </div>
      <h2 tabIndex={-1}>{words.ask}</h2>
      <div class="stack" aria-live="polite">
        {question.again && <p class="notice warm">{words.again}</p>}
        <blockquote class="verbatim" lang={language}>
          {question.text}
        </blockquote>
      </div>
      <div class="answers">
        <button type="button" class="button" name="show" onClick={() => round.answer(false)}>
          <kbd>←</kbd> {words.show}
        </button>
        <button type="button" class="button" name="hide" onClick={() => round.answer(true)}>
          {words.hide} <kbd>→</kbd>
        </button>
      </div>
      <div class="row spread small">
        <button
          type="button"
          class="link"
          name="undo"
          aria-disabled={round.steps.length === 0}
          onClick={round.undo}
        >
          {words.undo}
        </button>
        <button type="button" class="link" name="pass" onClick={() => round.answer(null)}>
          {words.pass}
        </button>
        <button type="button" class="link" name="stop" onClick={round.stop}>
          {words.stop}
        </button>
      </div>
    </fieldset>
  );
}
