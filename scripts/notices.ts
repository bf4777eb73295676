// Puts our licences into a built folder, with NOTICES.txt for the packs and all code of others.
import { execFileSync } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Filter } from '../dist/npm/lib/node.js';

interface Component {
  title: string;
  folder: string;
}

interface Crate {
  name: string;
  version: string;
  license: string;
  repository: string | null;
  manifest_path: string;
}

const WASM = ['--package', 'softpedal', '--target', 'wasm32-unknown-unknown'];
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

const CONTENTS: Record<string, () => Component[]> = {
  package: () => crates(WASM),
  app: () => [...crates(WASM), ...bundledPackages()],
  command: () => crates(['--package', 'softpedal-cli']),
};

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));

function cargo(...words: string[]): string {
  return execFileSync('cargo', [...words, '--locked'], { encoding: 'utf8', maxBuffer: 2 ** 26 });
}

function crates(selection: string[]): Component[] {
  const tree = cargo('tree', ...selection, '--edges', 'normal,no-proc-macro', '--prefix', 'none');
  const linked = new Set(tree.match(/^(?!softpedal)\S+ v\S+/gm));
  const known: Crate[] = JSON.parse(cargo('metadata', '--format-version', '1')).packages;
  return known
    .filter(({ name, version }) => linked.has(`${name} v${version}`))
    .map(({ name, version, license, repository, manifest_path }) => ({
      title: `${name} ${version} (${license}) ${repository ?? ''}`.trim(),
      folder: dirname(manifest_path),
    }));
}

/** WXT is a build tool, but its start-up code ends up in the extension. */
function bundledPackages(): Component[] {
  return [...Object.keys(readJson('package.json').dependencies), 'wxt'].map((name) => {
    const folder = join('node_modules', name);
    const { version, license, homepage } = readJson(join(folder, 'package.json'));
    return { title: `${name} ${version} (${license}) ${homepage ?? ''}`.trim(), folder };
  });
}

/** Some crates keep their licences in a folder. */
function licenceFiles(folder: string): string[] {
  const names = readdirSync(folder).filter((name) => /^(licen[cs]e|copy|notice)/i.test(name));
  return names.sort().flatMap((name) => {
    const path = join(folder, name);
    if (!statSync(path).isDirectory()) return path;
    return readdirSync(path)
      .sort()
      .map((inner) => join(path, inner));
  });
}

/** Each licence text once, under the names of all that use it. */
function codeNotices(components: Component[]): string[] {
  const users = new Map<string, string[]>();
  for (const { title, folder } of components) {
    const texts = licenceFiles(folder).map((path) => readFileSync(path, 'utf8').trim());
    if (texts.length === 0) texts.push('Published without a licence file; see the address above.');
    for (const text of texts) users.set(text, [...(users.get(text) ?? []), title]);
  }
  return [...users].map(([text, titles]) => `${titles.join('\n')}\n\n${text}`);
}

async function packNotices(): Promise<string[]> {
  const filter = await Filter.load();
  const packs = await Promise.all(filter.languages().map((tag) => filter.packInfo(tag)));
  return packs.map(
    ({ language, licence, credit }) =>
      `${language}.pack (${licence}) https://spdx.org/licenses/${licence}.html\n\n${credit}`,
  );
}

const [kind = '', folder] = process.argv.slice(2);
const contents = CONTENTS[kind];
if (!contents || !folder) throw new Error('usage: notices.ts package|app|command FOLDER');

const introduction = `Softpedal's code is under LICENSE-MIT or LICENSE-APACHE, as you choose.
Each language pack is under the licence that its training data demands.
This build holds parts of Rust's standard library (MIT OR Apache-2.0), and what is listed below.`;

const sections = [introduction, ...(await packNotices()), ...codeNotices(contents())];
writeFileSync(join(folder, 'NOTICES.txt'), `${sections.join(RULE)}\n`);
for (const name of ['LICENSE-MIT', 'LICENSE-APACHE']) copyFileSync(name, join(folder, name));
