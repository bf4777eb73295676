import { BROWSERS, type BrowserName } from '../tests/e2e/support/index.ts';

/** The one that `--browser` names, or else all. */
export function browsersNamed(option: string | undefined): BrowserName[] {
  const names = BROWSERS.filter((name) => name === (option ?? name));
  if (names.length === 0) throw new Error(`--browser takes ${BROWSERS.join(' or ')}`);
  return names;
}
