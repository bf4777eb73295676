import type { Answer, Question, Standing } from 'softpedal/bare';

/** The filter that a calibration teaches: the extension's, or the playground's. */
export interface Learner {
  nextQuestion(language: string, skip: string[]): Promise<Question | null>;
  standing(language: string): Promise<Standing>;
  answers(): Promise<Answer[]>;
  label(answer: Answer): Promise<void>;
  unlabel(texts: string[]): Promise<void>;
}
