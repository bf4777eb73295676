// Packs and profiles as a reader might pick them, sound and otherwise.
import { readFileSync } from 'node:fs';

function fixture(name: string): Buffer {
  return readFileSync(new URL(`../../formats/${name}`, import.meta.url));
}

/** A small English pack that is none of ours. */
export const OTHER_PACK = fixture('v1.pack');

/** The extension's whole store as version 1 wrote it, but for the own pack's bytes. */
export const STORED_BY_V1: { profile: string } = JSON.parse(
  fixture('v1.extension.json').toString(),
);

const VERSION_AT = 'SOFTPEDL'.length;

/** The file's name, its content, and the code by which it is refused. */
export type BadFile = [name: string, content: string | Uint8Array, code: string];

export const BAD_PACKS: BadFile[] = [
  ['holiday.pack', 'PK\u0003\u0004 something else', 'not_a_pack'],
  ['half.pack', OTHER_PACK.subarray(0, OTHER_PACK.length / 2), 'damaged_pack'],
  ['future.pack', OTHER_PACK.with(VERSION_AT, 99), 'newer_pack'],
];

export const NEWER_PROFILE = JSON.stringify({ format: 'softpedal-profile', version: 99 });

export const BAD_PROFILES: BadFile[] = [
  ['bookmarks.json', '{"roots": []}', 'not_a_profile'],
  [
    'half.json',
    '{"format": "softpedal-profile", "version": 1, "answers": [{"te',
    'damaged_profile',
  ],
  ['future.json', NEWER_PROFILE, 'newer_profile'],
];
