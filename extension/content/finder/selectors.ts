// Selectors that match an element and its likes, and leave out what differs between them.

const MAX_CLASSES = 3;
const MAX_PATH = 4;
/** Classes that tell an element's place or state, not its kind. */
const PASSING =
  /^(odd|even|alt|first|last|new|active|selected|hidden|open|is-.*|has-.*|\w{1,3}\d\w?)$|\d{3}|-\d+$/;
const NAMING_ATTRIBUTES = ['data-testid', 'data-role', 'itemprop'];

/** Remembers its work, so it serves for one look at a page. */
export class Selectors {
  readonly #classes = new Map<string, string[]>();
  readonly #paths = new Map<Element, string>();

  /** Names an element by its first class; one without a name by the way from an ancestor that has one. */
  loose(element: Element): string {
    let path = this.#paths.get(element);
    if (path === undefined) {
      const parent = element.parentElement;
      path = this.#own(element, 1);
      if (parent && path === element.localName) {
        path = [...this.loose(parent).split(' > '), path].slice(-MAX_PATH).join(' > ');
      }
      this.#paths.set(element, path);
    }
    return path;
  }

  /** Names an element more closely, and by its parent too. */
  placed(element: Element): string {
    const own = this.#own(element, MAX_CLASSES);
    return element.parentElement ? `${this.loose(element.parentElement)} > ${own}` : own;
  }

  #own(element: Element, maxClasses: number): string {
    const all = element.getAttribute('class') ?? '';
    const classes = this.#classes.get(all) ?? lastingClasses(all);
    this.#classes.set(all, classes);
    const tag = element.localName.replace(/[^\w-]/g, '\\$&');
    return tag + (classes.slice(0, maxClasses).join('') || nameOf(element));
  }
}

function lastingClasses(all: string): string[] {
  return all
    .split(/\s+/)
    .filter((name) => name && !PASSING.test(name))
    .slice(0, MAX_CLASSES)
    .map((name) => `.${CSS.escape(name)}`);
}

function nameOf(element: Element): string {
  if (!element.hasAttributes()) return '';
  for (const attribute of NAMING_ATTRIBUTES) {
    const value = element.getAttribute(attribute);
    if (value && !/\d/.test(value)) return `[${attribute}="${CSS.escape(value)}"]`;
  }
  const numbered = /^([a-z_-]{3,})\d+$/i.exec(element.getAttribute('id') ?? '');
  return numbered ? `[id^="${numbered[1]}"]` : '';
}
