// Zips a folder for a store. The same files always give the same bytes.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';

const [folder, archive] = process.argv.slice(2);
if (!folder || !archive) throw new Error('usage: zip.ts FOLDER ARCHIVE');

const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((name) => statSync(join(folder, name)).isFile())
  .sort()
  .map((name) => [name, readFileSync(join(folder, name))]);

// Zip files store local time, so this date is the same in every time zone.
writeFileSync(archive, zipSync(Object.fromEntries(files), { mtime: new Date(2000, 0, 1) }));
