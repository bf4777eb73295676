// Picks out the comments of an outline: like elements, each with an author, a time and a way to
// reply beside it.
import { type Job, pacer } from '../slices.ts';
import { type Member, weigh } from './evidence.ts';
import type { Block } from './outline.ts';
import { Selectors } from './selectors.ts';

/** The fewer of a kind there are, the clearer each must be. */
const NEEDED_EVIDENCE = { single: 3.6, few: 2.4, many: 1.9 };
const CLEAR_EVIDENCE = 3.4;
const NEVER_TEXT =
  /^(a|b|i|em|strong|h\d|[uo]l|table|tbody|form|code|pre|body|main|header|footer)$/;

export interface Group {
  selector: string;
  elements: Element[];
}

interface Candidate {
  selector: string;
  members: Member[];
  score: number;
}

export function* findGroups(blocks: Block[]): Job<Group[]> {
  const isDue = pacer(300);
  const candidates: Candidate[] = [];
  for (const [selector, likes] of yield* sortByKind(blocks)) {
    const members: Member[] = [];
    for (const [index, block] of likes.entries()) {
      members.push(weigh(block, likes[index - 1], likes[index + 1]));
      if (isDue()) yield;
    }
    const candidate = assess(selector, members);
    if (candidate) candidates.push(candidate);
  }
  candidates.sort((a, b) => b.score - a.score);
  const groups: Group[] = [];
  const taken = new Uint8Array(blocks[0]?.end.place ?? 0);
  for (const { selector, members } of candidates) {
    const kept = groups.length === 0 ? members : members.filter((one) => standsApart(one, taken));
    for (const { block } of kept) taken.fill(1, block.start.place, block.end.place);
    if (kept.length > 0) groups.push(toGroup(selector, kept));
    if (isDue()) yield;
  }
  return groups;
}

/** A further kind of comment must say so, and have cues of its own: user cards have neither. */
function standsApart({ block, pure, evidence, from, to }: Member, taken: Uint8Array): boolean {
  const named = block.names.body || (block.names.text && evidence >= CLEAR_EVIDENCE);
  return named && pure && !taken.subarray(from, to).includes(1);
}

/** Comments of several bare paragraphs have no element but the one around them. */
function toGroup(selector: string, members: Member[]): Group {
  const elements = members.map(({ block }) => block.element);
  const parents = new Set(elements.flatMap(({ parentElement }) => parentElement ?? []));
  const [parent] = parents;
  return parent && parents.size === elements.length && members.some(({ block }) => block.isRun)
    ? { selector: new Selectors().loose(parent), elements: [...parents] }
    : { selector, elements };
}

/** Each block is listed under a loose selector and under one that includes its parent. */
function* sortByKind(blocks: Block[]): Job<Map<string, Block[]>> {
  const kinds = new Map<string, Block[]>();
  const selectors = new Selectors();
  const isDue = pacer(200);
  for (const block of blocks) {
    const { element, names } = block;
    if (isDue()) yield;
    const isPlain = block.end.prose > block.start.prose && !names.title;
    if (!(isPlain || names.text) || NEVER_TEXT.test(element.localName)) continue;
    for (const selector of new Set([selectors.loose(element), selectors.placed(element)])) {
      const likes = kinds.get(selector) ?? [];
      const last = likes.at(-1);
      if (last && continues(last, block))
        likes.splice(-1, 1, { ...last, end: block.end, isRun: true });
      else likes.push(block);
      kinds.set(selector, likes);
    }
  }
  return kinds;
}

function continues(last: Block, block: Block): boolean {
  const isNextParagraph = block.element.localName === 'p' && block.parent === last.parent;
  return (
    isNextParagraph && block.start.time === last.end.time && block.start.author === last.end.author
  );
}

function assess(selector: string, all: Member[]): Candidate | undefined {
  const sum = (of: (member: Member) => number | boolean) =>
    all.reduce((total, member) => total + Number(of(member)), 0);
  const evidence = sum((member) => member.evidence) / all.length;
  const size = all.length === 1 ? 'single' : all.length < 4 ? 'few' : 'many';
  if (evidence < NEEDED_EVIDENCE[size] || sum(({ prose }) => prose) < 3 * all.length) return;
  // The power keeps one long text from outweighing many short ones.
  const score = sum(
    ({ block: { names, depth, element }, prose, pure, cuesWithin }) =>
      prose ** 0.7 *
      (pure ? 0.85 ** cuesWithin : 0.3) *
      (names.body ? 1.8 : names.text ? 1.2 : element.localName === 'p' ? 0.7 : 1) *
      (1 + depth / 200),
  );
  const members = all.filter((member) => member.evidence > evidence - 2.6);
  return { selector, members, score: score * Math.min(evidence, CLEAR_EVIDENCE) };
}
