import { expect, test } from 'vitest';
import { forSite, siteOf, typedSite } from './sites.ts';

test.each([
  ['https://www.forum.example:8443/thread?page=2', 'forum.example'],
  ['http://old.forum.example/', 'old.forum.example'],
  ['about:blank', null],
  ['file:///home/thread.html', null],
  ['null', null],
  [undefined, null],
])('%s belongs to the site %s', (address, site) => {
  expect(siteOf(address)).toBe(site);
});

test.each([
  ['WWW.Forum.example', 'forum.example'],
  ['forum.example/thread/7', 'forum.example'],
  ['müller.example', 'xn--mller-kva.example'],
  ['localhost:8080', 'localhost'],
  ['*.forum.example', null],
  ['my forum', null],
])('typing %s means the site %s', (typed, site) => {
  expect(typedSite(typed)).toBe(site);
});

test("a host named like an object's method has no choice until it is given one", () => {
  expect(forSite({}, 'constructor')).toBeUndefined();
  expect(forSite({ constructor: 'paused' }, 'constructor')).toBe('paused');
});
