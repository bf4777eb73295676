// Records, from within a page, in which painted frames the harsh comment could be read.
import type { Page } from 'puppeteer-core';
import { PATIENCE_MS } from '../../../extension/content/comment.ts';

declare const flashes: number[];

/**
 * A resize observer runs after all animation frame callbacks, just before the paint. Observers run
 * in the order of their making, so the extension's come first. A page lists shadow roots in `roots`.
 */
export const PAINT_PROBE = `<script>
  window.flashes = [];
  let arrived;
  const probe = new ResizeObserver(() => {
    const texts = [document, ...(window.roots ?? [])]
      .flatMap((root) => [...root.querySelectorAll('.comment-content, .words')]);
    const harsh = texts.filter((text) => text.textContent.includes('rhubarb'));
    if (harsh.length > 0) arrived ??= performance.now();
    const readable = harsh.some((text) => text.checkVisibility({ visibilityProperty: true }));
    if (readable) flashes.push(performance.now() - arrived);
  });
  (function eachFrame() {
    probe.disconnect();
    probe.observe(document.documentElement);
    requestAnimationFrame(eachFrame);
  })();
</script>`;

/** On a very busy machine the comment is rightly shown once the wait is over; that is no flash. */
export async function countFlashes(page: Page): Promise<number> {
  const times = await page.evaluate(() => flashes);
  return times.filter((time) => time < PATIENCE_MS / 3).length;
}
