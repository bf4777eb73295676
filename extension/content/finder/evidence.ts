// How much the surroundings of one block of text say that it is a comment.
import type { Block, Tally } from './outline.ts';

/** How far up from a text its cues may lie, and how much other text may stand among them. */
const MAX_CLIMB = 7;
const MAX_OTHER_PROSE = 1200;

export interface Member {
  block: Block;
  /** An author, a time, a reply link and the name "comment" count 1 each. */
  evidence: number;
  prose: number;
  /** Whether the author and the time stand beside the text, and not within it. */
  pure: boolean;
  /** How many kinds of cue lie within the text too, as in a quote or a wrapper. */
  cuesWithin: number;
  /** The places between which its cues lie. */
  from: number;
  to: number;
}

/** Looks for cues ever further around a block, but never past its neighbours of the same kind. */
export function weigh(block: Block, previous?: Block, next?: Block): Member {
  const floor = previous && earlier(previous.end, block.start);
  let [from, to] = [block.start, earlier(block.end, next?.start)];
  const inside = between(from, to);
  let cues = inside;
  let naming = namingOf(block);
  let at = block.parent;
  for (let climbed = 0; at && climbed < MAX_CLIMB; climbed++, at = at.parent) {
    const [wideFrom, wideTo] = [later(at.start, floor), earlier(at.end, next?.start)];
    const wide = between(wideFrom, wideTo);
    const shared = wideFrom !== at.start || wideTo !== at.end;
    if (wide.prose - inside.prose > MAX_OTHER_PROSE) break;
    naming = Math.max(naming, namingOf(at));
    if (cues.author && cues.time && (shared || cues.reply)) break;
    [from, to, cues] = [wideFrom, wideTo, wide];
    if (shared) break;
  }
  const outside = (cue: keyof typeof cues) => !inside[cue] || cues[cue] > inside[cue];
  const pure = outside('author') && outside('time');
  // A comment may itself name a price or link to an article.
  const isOffer = cues.offer > (pure && cues.reply ? inside.offer : 0);
  const isList = inside.time > 2 && inside.author > 2;
  const evidence =
    (cues.author ? 1 : cues.label ? 0.5 : 0) +
    Math.min(1, cues.time) +
    Math.min(1, cues.reply) +
    (block.names.body ? 2.7 : naming) -
    (isOffer || isList ? 2.5 : 0);
  const cuesWithin = [inside.author, inside.time, inside.reply].filter(Boolean).length;
  return { block, evidence, prose: inside.prose, pure, cuesWithin, from: from.place, to: to.place };
}

const namingOf = ({ names }: Block) => (names.comment ? 1 : names.post ? 0.5 : 0);

const earlier = (a: Tally, b?: Tally) => (b && b.place < a.place ? b : a);
const later = (a: Tally, b?: Tally) => (b && b.place > a.place ? b : a);

function between(from: Tally, to: Tally) {
  return {
    prose: to.prose - from.prose,
    author: to.author - from.author,
    label: to.label - from.label,
    time: to.time - from.time,
    reply: to.reply - from.reply,
    offer: to.offer - from.offer,
  };
}
