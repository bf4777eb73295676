import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Frame } from '../content/frame.ts';

// Listed in wxt.config.ts by hand: WXT's wrapper for content scripts announces itself to the
// page, and stops on an event that the page can forge.
export default defineUnlistedScript(() => {
  if (/html/.test(document.contentType)) new Frame().start();
});
