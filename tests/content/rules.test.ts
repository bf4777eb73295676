// tests/e2e/page/finding.test.ts runs each rule on its fixture.
import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, test } from 'vitest';
import { isPrivateAddress } from '../../extension/content/left-alone.ts';
import schema from '../../extension/content/rule.schema.json';

const RULES = new URL('../../extension/content/rules/', import.meta.url);
const follows = new Ajv({ strictRequired: false }).compile(schema);

test.each(readdirSync(RULES))('%s follows the schema and has a fixture with a comment', (name) => {
  follows(JSON.parse(readFileSync(new URL(name, RULES), 'utf8')));
  expect(follows.errors).toBeNull();
  const fixture = new URL(`rules/${name.replace('.json', '.html')}`, import.meta.url);
  expect(readFileSync(fixture, 'utf8')).toContain('data-by="ada"');
});

test('the schema refuses a misspelt field and a rule without an author', () => {
  expect(follows({ text: '.text', comment: '.row', author: '.by', onw: '.mine' })).toBe(false);
  expect(follows({ text: '.text', comment: '.row' })).toBe(false);
});

test.each([
  'https://mail.google.com/mail/u/0/',
  'https://webmail.example.org/',
  'https://outlook.live.com/mail/',
  'https://docs.google.com/document/d/1/edit',
  'https://app.slack.com/client/T1',
  'https://x.com/messages/1-2',
  'https://x.com/i/chat/1',
  'https://old.reddit.com/message/inbox/',
  'https://www.reddit.com/r/rust/about/modqueue',
  'https://studio.youtube.com/channel/1/comments',
  'https://blog.example/wp-admin/edit-comments.php',
  'https://forum.example/conversations/hello.1/',
  'https://forum.example/u/ada/messages',
  'https://forum.example/board/ucp.php?i=pm&mode=view',
  'https://forum.example/index.php?action=pm',
])('%s is left alone', (address) => {
  expect(isPrivateAddress(new URL(address))).toBe(true);
});

test.each([
  'https://www.dailymail.co.uk/news/article-1.html',
  'https://docs.example.org/guide/',
  'https://x.com/ada/status/1',
  'https://www.reddit.com/r/modnews/comments/1/messages_are_changing/',
  'https://github.com/ada/messages/issues/1',
  'https://forum.example/threads/private-messages.1/',
  'https://world.hey.com/ada/a-post',
])('%s is filtered', (address) => {
  expect(isPrivateAddress(new URL(address))).toBe(false);
});
