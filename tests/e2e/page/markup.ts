// Small pages for the tests. The test profile's word list hides HARSH, whatever the model says.
import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';

export const KIND = 'Thank you for this helpful article.';
export const HARSH = 'Thank you for the rhubarb recipe.';

export function html(body: string, head = ''): string {
  return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>A post</title>${head}</head>
    <body><main><h1>A post</h1>${body}</main></body></html>`;
}

/** A comment as WordPress writes it. */
export function comment(text: string, replies = ''): string {
  return `<li class="comment"><article class="comment-body">
    <a class="fn" href="#ada">ada</a><div class="comment-content"><p>${text}</p></div>
    </article>${replies && `<ol class="children">${replies}</ol>`}</li>`;
}

export const list = (...texts: string[]) =>
  `<ol id="list">${texts.map((text) => comment(text)).join('')}</ol>`;

export const thread = (...texts: string[]) => html(list(...texts));

/** A post of forum software that no rule knows. */
export function unknownPost(text: string): string {
  return `<div class="entry"><div class="head"><a href="/member/ada">ada</a> 3 May 2024</div>
    <div class="words">${text}</div><a href="#">Quote</a></div>`;
}

/** One script with all that an app in apps/ imports. */
export async function bundle(name: string): Promise<string> {
  const entry = fileURLToPath(new URL(`apps/${name}.ts`, import.meta.url));
  const [result] = (await build({
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: { write: false, minify: false, lib: { entry, name: 'app', formats: ['iife'] } },
  })) as Rolldown.RolldownOutput[];
  return result?.output[0].code ?? '';
}
