// What a comment says and who wrote it.
import { EDITOR, isElement, MARKED, parentOf, WIDGET } from '../dom.ts';
import type { Rule } from '../rules.ts';

/** Of a longer text, the start and the end are judged. */
const MAX_TEXT = 16_000;
const MAX_NAME = 100;
const MAX_CARD_DEPTH = 6;

const UNREAD = `script,style,noscript,svg,button,select,time,${EDITOR},${MARKED},[${WIDGET}]`;
const BLOCK =
  /^(p|div|br|hr|li|ul|ol|d[dlt]|h[1-6]|t[dhr]|pre|blockquote|section|article|aside|header|footer|fig.*|details|summary)$/;
const ANY_AUTHOR =
  '[itemprop="author"],[rel~="author"],[class*="author" i],[class*="username" i],[class*="user-name" i],[class*="user_name" i],.user,cite,a[href*="user"],a[href*="/u/"],a[href*="/@"],a[href*="member"],a[href*="profil"]';
/** Where a comment has no element for its text alone, these within it are not part of the text. */
const BYLINE = '.author,.username,.comment-author,.comment-meta';
const ANY_OWN = '.own,.mine,.is-own,.is-mine,.own-comment,.comment--own,.by-me,[data-own="true"]';

/** Joins inline elements and puts blocks on lines of their own. Replies inside are left out. */
export function readText(element: Element, rule?: Rule): string {
  const skip = rule && (rule.comment ? rule.skip : BYLINE);
  const unread = skip ? `${UNREAD},${skip}` : UNREAD;
  const parts: string[] = [];
  const read = (parent: Node) => {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node.nodeType === Node.TEXT_NODE) parts.push((node as Text).data.replace(/\s+/g, ' '));
      if (!isElement(node) || node.matches(unread)) continue;
      const edge = BLOCK.test(node.localName) ? '\n' : '';
      parts.push(edge, emojiOf(node));
      read(node);
      parts.push(edge);
    }
  };
  read(element);
  const text = parts
    .join('')
    .replace(/\s+/g, (gap) => (gap.includes('\n') ? '\n' : ' '))
    .trim();
  const half = MAX_TEXT / 2;
  const kept = text.length > MAX_TEXT ? `${text.slice(0, half)}\n${text.slice(-half)}` : text;
  return kept.toWellFormed();
}

function emojiOf(element: Element): string {
  const alternative = element.localName === 'img' ? (element.getAttribute('alt') ?? '') : '';
  return /^\p{Extended_Pictographic}\S*$/u.test(alternative) ? alternative : '';
}

/** The element around a comment's text that also holds its author and its buttons. */
export function cardOf(text: Element, rule: Rule): Element {
  if (rule.comment) return text.closest(rule.comment) ?? text;
  let card = text;
  for (let depth = 0; depth < MAX_CARD_DEPTH; depth++) {
    const parent = parentOf(card);
    if (!parent || parent.matches(MARKED) || (parent.querySelector(MARKED) ?? text) !== text) break;
    card = parent;
    if (nameIn(card, ANY_AUTHOR, text)) break;
  }
  return card;
}

/** The name under which the page says that the reader is signed in. */
export function readerName(text: Element, rule: Rule): string | null {
  return rule.reader ? nameIn(text.getRootNode() as Document, rule.reader) : null;
}

export function readAuthor(text: Element, rule: Rule, reader: string | null) {
  const card = cardOf(text, rule);
  const attribute = rule.authorAttribute ? card.getAttribute(rule.authorAttribute) : null;
  const author =
    (rule.authorAfter ? attribute?.split(rule.authorAfter)[1] : attribute) ??
    (rule.author
      ? nameIn(card, rule.author)
      : (nameIn(card, ANY_AUTHOR, text) ?? nameIn(text, BYLINE)));
  return { author, own: card.matches(rule.own ?? ANY_OWN) || (!!reader && reader === author) };
}

/** The innermost first match with a name in it; one inside `text` is only mentioned or quoted. */
function nameIn(scope: ParentNode, selector: string, text?: Element): string | null {
  for (const match of scope.querySelectorAll(selector)) {
    if (text && (text.contains(match) || match.contains(text))) continue;
    const name = nameIn(match, selector) ?? readText(match);
    if (name && name.length <= MAX_NAME) return name;
  }
  return null;
}
