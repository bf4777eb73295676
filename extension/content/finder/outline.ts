// One walk through a page, after which the cues between any two places are a subtraction away.
import { countElements, EDITOR, isElement, WIDGET } from '../dom.ts';
import { type Job, pacer } from '../slices.ts';
import {
  AUTHOR_LINK,
  AUTHOR_TEXT,
  type Names,
  OFFER_TEXT,
  REPLY_TEXT,
  readNames,
  TIME_TEXT,
} from './cues.ts';

/** Longer text is never a name, a date or a button. */
const MAX_LABEL = 60;
const MAX_APART_ELEMENTS = 200;
const MAX_DEPTH = 200;
const UNREAD = `script,style,noscript,svg,select,nav,iframe,${EDITOR},[role="navigation"],[${WIDGET}]`;
const NAMING_ATTRIBUTES = ['class', 'id', 'itemprop', 'data-testid', 'data-role', 'slot', 'rel'];

/** Running totals from the top of the page. */
export interface Tally {
  /** Counts elements, so that it orders any two places. */
  place: number;
  /** Characters of running text. */
  prose: number;
  /** Characters in links and buttons. */
  linked: number;
  author: number;
  /** Short bold or linked words, which may be an author's name. */
  label: number;
  time: number;
  reply: number;
  offer: number;
}

export interface Block {
  element: Element;
  parent: Block | null;
  names: Names;
  depth: number;
  start: Tally;
  end: Tally;
  /** Set where the block stands for several paragraphs in a row. */
  isRun?: true;
}

/** Lists the elements that hold text, in the order of the page. */
export function* outline(
  top: Element,
  rootOf: (host: Element) => ShadowRoot | undefined,
): Job<Block[]> {
  const blocks: Block[] = [];
  const namesOf = nameReader();
  const tally: Tally = {
    place: 0,
    prose: 0,
    linked: 0,
    author: 0,
    label: 0,
    time: 0,
    reply: 0,
    offer: 0,
  };
  const open: {
    block: Block;
    index: number;
    inLink: boolean;
    next: Node | null;
    later: Node | null;
  }[] = [];

  const enter = (element: Element) => {
    if (element.matches(UNREAD) || open.length > MAX_DEPTH) return;
    const names = namesOf(element);
    // Wrappers of a whole page have names like "has-preview" too.
    if (names.apart && countElements(element) < MAX_APART_ELEMENTS) return;
    const outer = open.at(-1);
    tally.place++;
    const start = { ...tally };
    const block = {
      element,
      names,
      parent: outer?.block ?? null,
      depth: open.length,
      start,
      end: start,
    };
    const inLink = (outer?.inLink && !names.body) || isControl(element);
    // A shadow tree is read first, and then the host's own children.
    const inner = rootOf(element)?.firstChild;
    const [next, later] = inner ? [inner, element.firstChild] : [element.firstChild, null];
    open.push({ block, index: blocks.push(block) - 1, inLink, next, later });
  };

  enter(top);
  const isDue = pacer(500);
  for (let at = open.at(-1); at; at = open.at(-1)) {
    const node = at.next ?? at.later;
    if (!at.next) at.later = null;
    at.next = node?.nextSibling ?? null;
    if (!node) {
      open.pop();
      const isLabel = countElement(at.block, tally);
      tally.place++;
      at.block.end = { ...tally };
      if (isLabel || textIn(at.block.start, tally) === 0) blocks.length = at.index;
    } else if (isElement(node)) enter(node);
    else if (node.nodeType === Node.TEXT_NODE) countText((node as Text).data, at.inLink, tally);
    if (isDue()) yield;
  }
  return blocks;
}

const isControl = (element: Element) =>
  element.localName === 'a'
    ? element.hasAttribute('href')
    : /^(button|label)$/.test(element.localName);

const textIn = (from: Tally, to: Tally) => to.prose - from.prose + to.linked - from.linked;

function nameReader(): (element: Element) => Names {
  const known = new Map<string, Names>();
  return (element) => {
    let raw = element.localName.includes('-') ? element.localName : '';
    if (element.hasAttributes()) {
      for (const attribute of NAMING_ATTRIBUTES) raw += ` ${element.getAttribute(attribute) ?? ''}`;
    }
    const key = raw.replace(/\d+/g, ' ');
    const names = known.get(key) ?? readNames(key);
    known.set(key, names);
    return names;
  };
}

function countText(data: string, inLink: boolean, tally: Tally): void {
  const trimmed = data.trim();
  if (!trimmed) return;
  const text = trimmed.length > 4 * MAX_LABEL ? trimmed : trimmed.replace(/\s+/g, ' ');
  const cue = text.length <= MAX_LABEL && cueOf(text);
  if (cue) tally[cue]++;
  tally[inLink || cue ? 'linked' : 'prose'] += text.length;
}

function cueOf(text: string): keyof Tally | undefined {
  if (REPLY_TEXT.test(text)) return 'reply';
  if (OFFER_TEXT.test(text)) return 'offer';
  if (TIME_TEXT.test(text)) return 'time';
  return AUTHOR_TEXT.test(text) ? 'author' : undefined;
}

/** Counts the cue that a finished element is. Tells whether it is only that, and so holds no comment. */
function countElement({ element, names, start }: Block, tally: Tally): boolean {
  const tag = element.localName;
  const length = textIn(start, tally);
  const href = tag === 'a' ? (element.getAttribute('href') ?? '') : '';
  if (isTitleLink(element, href, length)) tally.offer++;
  if (length > MAX_LABEL) return false;
  const timed = tally.time > start.time;
  const isTime = tag === 'time' || (names.time && length > 0);
  const isAuthor = (names.author && !names.text) || AUTHOR_LINK.test(href);
  if (isTime && !timed) tally.time++;
  if (isAuthor) tally.author++;
  if (isControl(element) && (names.reply || REPLY_TEXT.test(labelOf(element)))) tally.reply++;
  if (/^(a|b|strong|cite|h[3-6])$/.test(tag) && length > 1 && !timed) tally.label++;
  const isLabel = isControl(element) || isTime || (isAuthor && !timed);
  if (isLabel) {
    tally.linked += tally.prose - start.prose;
    tally.prose = start.prose;
  }
  return isLabel;
}

const labelOf = (control: Element) =>
  control.getAttribute('aria-label') ?? control.getAttribute('title') ?? '';

/** A heading that leads to another page makes a teaser. That of a forum post leads to the post. */
function isTitleLink(link: Element, href: string, length: number): boolean {
  const elsewhere = href !== '' && !/#|[?&]p=|post/.test(href.replace(/\/posts?\//, ''));
  const heading = 'h1,h2,h3,h4';
  return elsewhere && length > 24 && !!(link.closest(heading) ?? link.querySelector(heading));
}
