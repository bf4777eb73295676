import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Frame } from '../content/frame.ts';

declare global {
  /** In the content scripts' own world. */
  var softpedalStarted: unknown;
}

// Listed in wxt.config.ts by hand: WXT's wrapper for content scripts announces itself to the
// page, and stops on an event that the page can forge.
export default defineUnlistedScript(() => {
  // A page that loads during the install gets the script twice. A page's ids are globals too.
  if (globalThis.softpedalStarted === true || !document.contentType.includes('html')) return;
  globalThis.softpedalStarted = true;
  new Frame().start();
});
