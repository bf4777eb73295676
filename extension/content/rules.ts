/** How to read one kind of comment. The files in rules/ also follow rule.schema.json. */
export interface Rule {
  /** Matches each comment's own text, anywhere in a page. */
  text: string;
  /** A match that holds one of these is no text element. It is far cheaper than `:has()`. */
  unless?: string;
  /** The nearest ancestor of the text that also holds the author. */
  comment?: string;
  /** Parts of the text element that the author did not write. */
  skip?: string;
  /** The author's name, within `comment`. */
  author?: string;
  /** Or the attribute of `comment` that holds the name. */
  authorAttribute?: string;
  /** What precedes the name in that attribute. */
  authorAfter?: string;
  /** Matches `comment` if the reader wrote it. */
  own?: string;
  /** The signed-in reader's name, anywhere in the page. */
  reader?: string;
}

export const RULES: Rule[] = Object.values(
  import.meta.glob<Rule>('./rules/*.json', { eager: true, import: 'default' }),
);

export function follows(element: Element, { text, unless }: Rule): boolean {
  return element.matches(text) && !(unless && element.querySelector(unless));
}
