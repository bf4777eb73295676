// One round of questions: which is being asked, and how to take a step back.
import { useRef, useState } from 'preact/hooks';
import type { Answer, Question } from 'softpedal/bare';
import { useAttempt } from '../live.ts';
import type { Learner } from './learner.ts';

interface Step {
  question: Question;
  /** `null` if the reader passed over it. */
  hide: boolean | null;
  /** The answer that it replaced, which an undo brings back. */
  earlier?: Answer;
}

interface Progress {
  steps: Step[];
  /** `null` when none is being asked. */
  question: Question | null;
}

export type Round = ReturnType<typeof useRound>;

export function useRound(learner: Learner, language: string) {
  const [{ steps, question }, setProgress] = useState<Progress>({ steps: [], question: null });
  const [attempt, error] = useAttempt();
  const busy = useRef(false);

  // A double click must not answer a question that the reader has not seen.
  const move = async (work: () => Promise<Progress>) => {
    if (busy.current) return;
    busy.current = true;
    await attempt(async () => setProgress(await work()));
    busy.current = false;
  };

  const askAfter = async (steps: Step[]) => {
    const passed = steps.filter(({ hide }) => hide === null).map(({ question }) => question.text);
    return { steps, question: await learner.nextQuestion(language, passed) };
  };

  return {
    steps,
    question,
    error,

    start: () => move(() => askAfter([])),

    stop: () => move(async () => ({ steps, question: null })),

    /** Forgets the answers to questions, but not the comments that were marked on pages. */
    restart: () =>
      move(async () => {
        const asked = (await learner.answers()).filter(({ source }) => source === 'deck');
        await learner.unlabel(asked.map(({ text }) => text));
        return askAfter([]);
      }),

    answer: (hide: boolean | null) =>
      move(async () => {
        if (!question) return { steps, question };
        const { text, again } = question;
        const earlier = again && (await learner.answers()).find((answer) => answer.text === text);
        const source = earlier?.source ?? 'deck';
        if (hide !== null) await learner.label({ text, hide, language, source });
        return askAfter([...steps, { question, hide, earlier }]);
      }),

    undo: () =>
      move(async () => {
        const last = steps.at(-1);
        if (!last) return { steps, question };
        if (last.hide !== null) {
          await learner.unlabel([last.question.text]);
          if (last.earlier) await learner.label(last.earlier);
        }
        return { steps: steps.slice(0, -1), question: last.question };
      }),
  };
}
