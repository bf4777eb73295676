// Picks out the comments of an outline: like elements, each with an author, a time and a way to
// reply beside it.
import type { Job } from '../slices.ts';
import type { Block, Tally } from './outline.ts';
import { ownSelector, pathSelector } from './selectors.ts';

/** How far up from a text its cues may lie, and how much other text may stand among them. */
const MAX_CLIMB = 7;
const MAX_OTHER_PROSE = 1200;
/** An author, a time, a reply link and the name "comment" count 1 each. */
const NEEDED_EVIDENCE = { single: 3.4, few: 2.4, many: 1.9 };
const NEVER_TEXT =
  /^(a|b|i|em|strong|h[1-6]|ul|ol|table|tbody|form|code|pre|small|body|main|header|footer)$/;

export interface Group {
  selector: string;
  elements: Element[];
}

interface Member {
  block: Block;
  evidence: number;
  prose: number;
  /** Whether the author and the time stand beside the text, and not within it. */
  pure: boolean;
  /** The places between which its cues lie. */
  from: number;
  to: number;
}

interface Candidate {
  selector: string;
  members: Member[];
  score: number;
}

export function* findGroups(blocks: Block[]): Job<Group[]> {
  const candidates: Candidate[] = [];
  for (const [selector, likes] of yield* sortByKind(blocks)) {
    const candidate = assess(selector, likes);
    if (candidate) candidates.push(candidate);
    yield;
  }
  candidates.sort((a, b) => b.score - a.score);
  const groups: Group[] = [];
  const taken = new Uint8Array((blocks[0]?.end.place ?? 0) + 1);
  for (const { selector, members } of candidates) {
    const kept = groups.length === 0 ? members : members.filter((one) => standsApart(one, taken));
    if (kept.length === 0) continue;
    for (const { block } of kept) taken.fill(1, block.start.place, block.end.place);
    groups.push({ selector, elements: kept.map(({ block }) => block.element) });
    yield;
  }
  return groups;
}

/** A further kind of comment must say so, and have cues of its own: user cards have neither. */
function standsApart({ block, pure, evidence, from, to }: Member, taken: Uint8Array): boolean {
  const named = block.names.body || (block.names.text && evidence >= NEEDED_EVIDENCE.single);
  return named && pure && !taken.subarray(from, to).includes(1);
}

/** Each block is listed under a loose selector and under one that includes its parent. */
function* sortByKind(blocks: Block[]): Job<Map<string, Block[]>> {
  const kinds = new Map<string, Block[]>();
  for (const [index, block] of blocks.entries()) {
    const { element } = block;
    if (index % 100 === 0) yield;
    if (NEVER_TEXT.test(element.localName)) continue;
    const own = ownSelector(element);
    const loose = pathSelector(element);
    const placed = element.parentElement ? `${pathSelector(element.parentElement)} > ${own}` : own;
    for (const selector of new Set([loose, placed])) {
      kinds.get(selector)?.push(block) ?? kinds.set(selector, [block]);
    }
  }
  return kinds;
}

function assess(selector: string, likes: Block[]): Candidate | undefined {
  const all = likes.map((block, index) => measure(block, likes[index - 1], likes[index + 1]));
  const mean = (of: (member: Member) => number | boolean) =>
    all.reduce((sum, member) => sum + Number(of(member)), 0) / all.length;
  const evidence = mean((member) => member.evidence);
  const size = all.length === 1 ? 'single' : all.length < 4 ? 'few' : 'many';
  const prose = mean((member) => member.prose);
  if (evidence < NEEDED_EVIDENCE[size] || prose < 4) return undefined;
  const members = all.filter((member) => member.evidence > evidence - 2);
  const { names, depth, element } = likes[0] as Block;
  const bareParagraph = element.localName === 'p' && !element.hasAttributes();
  const score =
    prose *
    all.length *
    (0.25 + 0.75 * mean((member) => member.pure)) *
    (names.body ? 1.5 : names.text ? 1.2 : 1) *
    (bareParagraph ? 0.9 : 1) *
    (1 + depth / 200);
  return { selector, members, score };
}

/** Looks for cues ever further around a block, but never past its neighbours of the same kind. */
function measure(block: Block, previous: Block | undefined, next: Block | undefined): Member {
  const ownEnd = earlier(block.end, next?.start);
  const floor = previous && (previous.end.place < block.start.place ? previous.end : block.start);
  const inside = between(block.start, ownEnd);
  let [from, to] = [block.start, ownEnd];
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
  const evidence =
    (cues.author ? 1 : cues.label ? 0.5 : 0) +
    Math.min(1, cues.time) +
    Math.min(1, cues.reply) +
    (block.names.body ? 2.5 : naming) -
    (cues.offer > inside.offer || (cues.offer && !cues.reply) ? 1.5 : 0);
  const outside = (cue: keyof Tally) => !inside[cue] || cues[cue] > inside[cue];
  const pure = outside('author') && outside('time') && outside('reply');
  return { block, evidence, prose: inside.prose, pure, from: from.place, to: to.place };
}

const namingOf = ({ names }: Block) => (names.comment ? 1 : names.post ? 0.5 : 0);

const earlier = (a: Tally, b?: Tally) => (b && b.place < a.place ? b : a);
const later = (a: Tally, b?: Tally) => (b && b.place > a.place ? b : a);

function between(from: Tally, to: Tally): Tally {
  return {
    place: to.place - from.place,
    prose: to.prose - from.prose,
    linked: to.linked - from.linked,
    author: to.author - from.author,
    label: to.label - from.label,
    time: to.time - from.time,
    reply: to.reply - from.reply,
    offer: to.offer - from.offer,
  };
}
