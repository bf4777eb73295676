import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { Filtering } from '../content/filtering/filtering.ts';

// The content script's second half. The background puts it only into frames that have comments.
export default defineUnlistedScript(() => {
  globalThis.SoftpedalFiltering = Filtering;
});
