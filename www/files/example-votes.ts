import { thread } from '../demo/thread.ts';

/** Made up for the playground: for each post of the thread, 1 where a rater hides it. */
const VOTES = {
  'rater A': '010000010000',
  'rater B': '010010010100',
  'rater C': '010011110110',
  'rater D': '000000010000',
  'rater E': '010011010100',
  'rater F': '010000110010',
};

export function exampleVotes(): File {
  const lines = Object.entries(VOTES).flatMap(([rater, votes]) =>
    thread.posts.map(({ text }, post) => JSON.stringify({ text, rater, hide: votes[post] })),
  );
  return new File([lines.join('\n')], 'made-up-votes.jsonl');
}
