// Selectors that match an element and its likes, and leave out what differs between them.

const MAX_PATH = 4;
/** Classes that tell an element's place or state, not its kind. */
const PASSING =
  /^(odd|even|alt|first|last|new|active|selected|hidden|open|is-.*|has-.*)$|\d{3}|-\d+$/;
const NAMING_ATTRIBUTES = ['data-testid', 'data-role', 'itemprop'];

/** The tag with the element's lasting classes, or with the attribute that names it. */
function ownSelector(element: Element, maxClasses = 3): string {
  const classes = (element.getAttribute('class') ?? '')
    .split(/\s+/)
    .filter((name) => name && !PASSING.test(name))
    .slice(0, maxClasses);
  return CSS.escape(element.localName) + (classes.map(asClass).join('') || nameOf(element));
}

const asClass = (name: string) => `.${CSS.escape(name)}`;

function nameOf(element: Element): string {
  for (const attribute of NAMING_ATTRIBUTES) {
    const value = element.getAttribute(attribute);
    if (value && !/\d/.test(value)) return `[${attribute}="${CSS.escape(value)}"]`;
  }
  const numbered = /^([a-z_-]{3,})\d+$/i.exec(element.getAttribute('id') ?? '');
  return numbered ? `[id^="${numbered[1]}"]` : '';
}

/** Goes up from an element without a name to the first ancestor that has one. */
export function pathSelector(element: Element, steps = MAX_PATH): string {
  const own = ownSelector(element, 1);
  const parent = element.parentElement;
  if (own !== element.localName || !parent || steps === 1) return own;
  return `${pathSelector(parent, steps - 1)} > ${own}`;
}

/** Names an element by itself and by where it stands. */
export function placedSelector(element: Element): string {
  const parent = element.parentElement;
  return parent ? `${pathSelector(parent)} > ${ownSelector(element)}` : ownSelector(element);
}
