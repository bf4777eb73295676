// Reading and working a screen as its user would.
import axe from 'axe-core';
import type { Page } from 'puppeteer-core';
import { expect } from 'vitest';

export function textsOf(page: Page, selector: string): Promise<string[]> {
  return page.evaluate(
    (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent),
    selector,
  );
}

/** The text of everything that matches, polled until the assertion holds. */
export function expectText(page: Page, selector: string) {
  return expect.poll(async () => (await textsOf(page, selector)).join('\n'));
}

export function expectCount(page: Page, selector: string) {
  return expect.poll(async () => (await textsOf(page, selector)).length);
}

/** Reaches a control as the Tab key would. Only the tab in front is rendered and gets keys. */
export async function focus(page: Page, selector: string): Promise<void> {
  await page.bringToFront();
  await expectCount(page, selector).toBeGreaterThan(0);
  await page.evaluate(
    (selector) => document.querySelector<HTMLElement>(selector)?.focus(),
    selector,
  );
}

/** By keyboard, so every test also shows that the control needs no mouse. */
export async function press(page: Page, selector: string): Promise<void> {
  await focus(page, selector);
  await page.keyboard.press(' ');
}

export async function submit(page: Page, selector: string, text: string): Promise<void> {
  await focus(page, selector);
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

/** Puts a file into a file input, or drops it on any other element. */
export async function giveFile(
  page: Page,
  selector: string,
  name: string,
  content: string | Uint8Array,
): Promise<void> {
  await page.bringToFront();
  await expectCount(page, selector).toBe(1);
  await page.evaluate(
    (selector, name, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.fromBase64(base64)], name));
      const target = document.querySelector(selector);
      if (target instanceof HTMLInputElement) {
        target.files = dataTransfer.files;
        target.dispatchEvent(new Event('change'));
      } else {
        target?.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
      }
    },
    selector,
    name,
    Buffer.from(content).toString('base64'),
  );
}

/** Answers every question of a calibration alike, and gives the questions. */
export async function calibrate(page: Page, answer: 'hide' | 'show'): Promise<string[]> {
  const asked: string[] = [];
  const state = async () => (await textsOf(page, '.question, .standing')).join();
  await expectCount(page, '.question').toBe(1);
  for (;;) {
    const before = await state();
    const [question] = await textsOf(page, '.question blockquote');
    if (question === undefined) break;
    asked.push(question);
    await press(page, `[name=${answer}]`);
    await expect.poll(state, { interval: 20 }).not.toBe(before);
  }
  await expectCount(page, '.standing').toBe(1);
  return asked;
}

export async function expectAccessible(page: Page): Promise<void> {
  await page.bringToFront();
  await page.evaluate(`window.axe || void (() => {${axe.source}})()`);
  const violations = await page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ['violations'],
      preload: false,
    });
    return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
  });
  expect(violations).toEqual([]);
}

/** Text that would leave an element behind if a screen took it for HTML. */
export const MARKUP =
  '<img class="injected" src="https://tracker.example/x.png"> <b class="injected">idiot</b>';
