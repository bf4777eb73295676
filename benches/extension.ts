// The measurements that go through the real extension.
import { setTimeout } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import type { browser as extensionApi } from 'wxt/browser';
import { Filter } from '../dist/npm/lib/node.js';
import type { Session } from '../tests/e2e/support/index.ts';
import { byLength, median, spread } from './samples.ts';
import { inPage } from './site.ts';

declare const chrome: typeof extensionApi;

const ANSWERS = 1000;
const STARTS = 5;
const FRAMES = 100;
const FRAMES_TIMEOUT_MS = 170_000;
/** For a stopped background's process to end, and for the machine to be quiet again. */
const REST_MS = 1500;

/** Milliseconds until the background has answered a message. */
function send(page: Page, type: string, payload: unknown): Promise<number> {
  const timed = async (message: unknown) => {
    const start = performance.now();
    const reply = await chrome.runtime.sendMessage(message);
    if (reply.error) throw new Error(reply.error.message);
    return performance.now() - start;
  };
  return page.evaluate(timed, { type, payload });
}

async function storeAnswers(page: Page, texts: string[]): Promise<void> {
  const filter = await Filter.load();
  for (const [index, text] of texts.entries()) await filter.label(text, index % 2 === 0);
  const base64 = Buffer.from(filter.exportProfile()).toString('base64');
  await send(page, 'importProfile', { name: 'profile.json', base64 });
  // The cache is also stored while answers are still being read, and then it is shorter.
  const storedLength = async () =>
    (await chrome.storage.local.get<{ cache?: string }>('cache')).cache?.length ?? 0;
  const whole = filter.exportCache().length;
  while ((await page.evaluate(storedLength)) < whole) await setTimeout(500);
}

/** The median milliseconds to a first decision: from a stopped background, and with MiniLM. */
export async function coldStart(session: Session, answered: string[], unseen: string[]) {
  const page = await session.openExtensionPage('welcome.html');
  await storeAnswers(page, spread(answered, ANSWERS));
  const ours: number[] = [];
  const minilm: number[] = [];
  for (const text of spread(byLength(unseen), STARTS)) {
    await session.stopBackground();
    await setTimeout(REST_MS);
    const comments = [{ text, author: null }];
    ours.push(await send(page, 'decide', { comments, pageLanguage: null, urgent: true }));
    minilm.push(await inPage(session, 'minilmStart', text));
  }
  return { ours: median(ours), minilm: median(minilm) };
}

/** The background's wasm memory once many frames are judged. Only Chromium's debugger tells. */
export async function memoryWithFrames(session: Session, texts: string[]): Promise<number> {
  const frames = spread(texts, FRAMES).map((text, index) => {
    const address = `http://frames.test/${index}`;
    const comment = `<p>${text.replace(/[<&]/g, ' ')}</p>`;
    session.web.serve(
      address,
      `<ol class="comment-list"><li class="comment" id="comment-1"><article class="comment-body">
        <div class="comment-content">${comment}</div></article></li></ol>`,
    );
    return `<iframe src="${address}" width="100" height="40"></iframe>`;
  });
  session.web.serve('http://frames.test/', frames.join(''));
  const page = await session.browser.newPage();
  page.setDefaultTimeout(FRAMES_TIMEOUT_MS);
  await page.goto('http://frames.test/');
  for (const frame of page.mainFrame().childFrames()) {
    await frame.waitForSelector('[data-softpedal=shown], [data-softpedal=hidden]');
  }
  const target = await session.browser.waitForTarget((it) => it.type() === 'service_worker');
  const devtools = await target.createCDPSession();
  const expression = 'WebAssembly.Memory.prototype';
  const prototype = await devtools.send('Runtime.evaluate', { expression });
  const prototypeObjectId = prototype.result.objectId ?? '';
  const { objects } = await devtools.send('Runtime.queryObjects', { prototypeObjectId });
  const { result } = await devtools.send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration: 'function () { return this.map((it) => it.buffer.byteLength) }',
    returnByValue: true,
  });
  await page.close();
  return (result.value as number[]).reduce((sum, bytes) => sum + bytes);
}
