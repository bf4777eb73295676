// Generated pages for the speed figures.

const WORDS =
  'the council agreed on a new bridge which is to open in three years but many people think that it costs too much'.split(
    ' ',
  );

/** Differs for each `seed`, so that no verdict can be remembered. */
function sentence(seed: number, length = 25): string {
  const words = Array.from(
    { length },
    (_, at) => WORDS[(seed * (at + 3) + at * at) % WORDS.length],
  );
  return `${words.join(' ')} (${seed}).`;
}

const repeat = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join('');

const page = (body: string) => `<!doctype html><html lang="en"><title>A page</title><body>${body}`;

/** A news page of about 2,000 elements, without comments, scripts or images. */
export const ARTICLE = page(`
  <style>${repeat(800, (n) => `.c${n} a, .c${n}:hover { margin: ${n % 7}px; color: #${100 + n} }`)}
    .teasers { display: grid; grid-template-columns: repeat(4, 1fr) }</style>
  <nav><ul>${repeat(200, (n) => `<li class="c${n}"><a href="/${n}">${sentence(n, 2)}</a></li>`)}</ul></nav>
  <article><h1>A new bridge</h1><time>2 May 2024</time>
    ${repeat(60, (n) => `<p>${sentence(n, 60)} <a href="/${n}">More</a> <em>${sentence(n)}</em></p>`)}</article>
  <div class="teasers">${repeat(
    200,
    (
      n,
    ) => `<div class="teaser c${n}"><div class="picture"></div><h3><a href="/story/${n}">${sentence(n, 8)}</a></h3>
      <p>${sentence(n)}</p><span class="byline">By the editors</span><time>1 May 2024</time></div>`,
  )}</div>`);

export const EMPTY_THREAD = page('<div id="list"></div>');

/** Every 25th is abusive. */
export function comments(first: number, count: number): string {
  return repeat(count, (index) => {
    const seed = first + index;
    const abuse = seed % 25 === 0 ? 'Shut the fuck up, you pathetic idiot.' : '';
    return `<article class="comment"><div class="comment-body"><a class="fn" href="#">ada</a>
      <time>3 May 2024</time><div class="comment-content"><p>${abuse} ${sentence(seed)}</p></div></div></article>`;
  });
}
