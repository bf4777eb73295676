import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'wxt';
import { INTERFACE_LANGUAGES } from '../ui/language.ts';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** Each holds LANGUAGE.json in the browsers' `messages.json` format. */
const MESSAGE_FOLDERS = ['locales', 'content/locales'];

/** The package's files that the background loads, as paths inside both it and the extension. */
const coreFiles = (folder: string, ending: string) =>
  readdirSync(here(`../dist/npm/${folder}`))
    .filter((name) => name.endsWith(ending))
    .map((name) => `${folder}/${name}`);

const PACKS = coreFiles('packs', '.pack');

/** Keys that neither browser uses itself. */
const SHORTCUTS = { markHide: 'H', markFine: 'K', revealAll: 'U', togglePause: 'O' };

/** Takes away Preact's means of parsing HTML, which no screen uses and add-on reviews flag. */
const NO_INNER_HTML = {
  name: 'no-inner-html',
  transform: {
    filter: { id: /node_modules\/preact\// },
    handler: (code: string) => code.replaceAll('.innerHTML', '.textContent'),
  },
};

function mergedMessages(language: string): string {
  const parts = MESSAGE_FOLDERS.map((folder) =>
    JSON.parse(readFileSync(here(`${folder}/${language}.json`), 'utf8')),
  );
  return JSON.stringify(Object.assign({}, ...parts));
}

// `wxt build extension -b chromium` writes dist/chromium, and `-b firefox` dist/firefox.
export default defineConfig({
  manifestVersion: 3,
  outDir: here('../dist'),
  outDirTemplate: '{{browser}}',
  imports: false,
  alias: { 'softpedal/bare': here('../dist/npm/lib/bare.js') },
  vite: () => ({
    plugins: [NO_INNER_HTML],
    define: { BUILT_IN_LANGUAGES: PACKS.map((path) => basename(path, '.pack')) },
    build: { assetsInlineLimit: 0, modulePreload: false },
  }),
  hooks: {
    'build:publicAssets': (_wxt, files) => {
      for (const relativeDest of [...coreFiles('wasm', '.wasm'), ...PACKS]) {
        files.push({ relativeDest, absoluteSrc: here(`../dist/npm/${relativeDest}`) });
      }
      for (const language of INTERFACE_LANGUAGES) {
        const relativeDest = `_locales/${language}/messages.json`;
        files.push({ relativeDest, contents: mergedMessages(language) });
      }
    },
  },
  manifest: ({ browser }) => ({
    name: 'Softpedal',
    version: JSON.parse(readFileSync(here('../package.json'), 'utf8')).version,
    description: '__MSG_description__',
    default_locale: 'en',
    // docs/privacy.md explains each of these.
    permissions: ['storage', 'unlimitedStorage', 'scripting', 'contextMenus'],
    host_permissions: ['http://*/*', 'https://*/*'],
    content_scripts: [
      {
        matches: ['http://*/*', 'https://*/*'],
        js: ['content-script.js'],
        css: ['assets/content-style.css'],
        run_at: 'document_start',
        all_frames: true,
        match_origin_as_fallback: true,
      },
    ],
    action: { default_title: 'Softpedal' },
    commands: Object.fromEntries(
      Object.entries(SHORTCUTS).map(([action, key]) => [
        action,
        { description: `__MSG_${action}__`, suggested_key: { default: `Alt+Shift+${key}` } },
      ]),
    ),
    content_security_policy: {
      extension_pages:
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'",
    },
    ...(browser === 'chromium' && { minimum_chrome_version: '140' }),
    ...(browser === 'firefox' && {
      browser_specific_settings: {
        gecko: {
          id: '{6f0c1b52-7d0e-4c8a-9b35-50f7ed41a2c9}',
          strict_min_version: '142.0',
          data_collection_permissions: { required: ['none'] },
        },
      },
    }),
  }),
});
