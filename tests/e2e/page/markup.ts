// Small pages for the tests. The test profile's word list hides HARSH, whatever the model says.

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
