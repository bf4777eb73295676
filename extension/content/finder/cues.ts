// The signs of a comment, in English and German: in the names of elements and in short texts.

const MONTH = '(jan|feb|m[aä]r|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*\\.?';
const UNIT = '(sec|sek|min|h|stund|std|d|tag|w|mo|y|jahr)[a-z]*\\.?';

export const TIME_TEXT = new RegExp(
  [
    `\\b\\d\\d?(st|nd|rd|th|\\.)?[ -]${MONTH}(\\W|$)`,
    `\\b${MONTH} \\d`,
    '\\b\\d{1,4}[./-]\\d\\d?[./-]\\d{2,4}\\b',
    '\\b\\d\\d?:\\d\\d\\b',
    `\\b(\\d+|an?|one) ?${UNIT} ago\\b`,
    `\\bvor (\\d+|eine[mr]) ${UNIT}`,
    '^\\W*\\d+ ?(s|m|min|h|hrs?|std|d|w|mo|y|yrs?|(minute|hour|day|week|month|year)s?)\\W*$',
    '^\\W*(yesterday|today|just now|gestern|heute|gerade eben)\\W*$',
  ].join('|'),
  'i',
);

export const REPLY_TEXT =
  /^\W*(reply|quote|report|flag|permalink|upvote|antworten|zitieren|zitat|melden|(beitrag|kommentar) melden|(reply|log ?in|sign in) (to|with) .{4,20}|report (this|post|comment|abuse).{0,10}|mit zitat antworten|zum antworten anmelden)\W*$/i;

/** Words that stand beside an author's name. */
export const AUTHOR_TEXT =
  /(^|\s)(says|said|wrote|writes|sagte?|schrieb|schreibt|meint)\W*$|^(posted |submitted )?(by|von)\b/i;

export const AUTHOR_LINK =
  /\/(u|users?|members?|profile?s?|people|mitglied(er)?|benutzer|nutzer)[/.?]|\/[@~]|member(list)?\.php|[?&;]user(id)?=|action=profile/i;

/** What a teaser or a product has, and a comment has not. */
export const OFFER_TEXT =
  /^\W*(continue reading|read (the )?(full )?(article|story|post)|add to (cart|bag|basket)|in den warenkorb|zum artikel|(\d+|no|keine) (comments?|kommentare?)|leave a comment)\W*$|^(from |ab )?([$€£] ?[\d.,]+|[\d.,-]+ ?€)$/i;

const NAMES = {
  author:
    /author|autor|user ?name|nick|poster|avatar|byline|profile|creator|\b(user|member|fn|name)\b/,
  time: /\b(date|time|timestamp|datetime|datum|ago|age|posted|created|published)\b|timeago|postdate/,
  reply: /\b(reply|quote|report|upvote|permalink)\b/,
  /** A comment's text, by its very name. */
  body: /(comment|kommentar|reply) ?(\w+ )?(body|text|content|message|copy|inhalt)\b/,
  comment: /comment(?!ary)|kommentar|\b(reply|replies|answer|antwort|cmt)\b/,
  post: /\b(post|posting|message|msg|beitrag|forum|thread|topic|tweet|chat|discussion)|(post|message)\b/,
  text: /(body|text|content|message|markdown|prose|inhalt)\b/,
  /** Nothing in here is a comment of this page. */
  apart:
    /signature?\b|\b(sig|pingback|trackback|preview|testimonials?|breadcrumbs?|cookie|consent)\b|(recent|latest|related|similar) ?(comments?|posts?|threads?|topics?|articles?)|comment ?(form|respond|notes|count|policy) ?(,|$)/,
  title: /\b(title|titel|subject|headline)\b/,
};

export type Names = Record<keyof typeof NAMES, boolean>;

const PATTERNS = Object.entries(NAMES) as [keyof Names, RegExp][];

/** What an element's classes, id and like attributes call it. */
export function readNames(raw: string): Names {
  const words = raw
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/[^a-z]+/g, (gap) => (/\s/.test(gap) ? ' , ' : ' '));
  const names = {} as Names;
  for (const [cue, pattern] of PATTERNS) names[cue] = pattern.test(words);
  return names;
}
