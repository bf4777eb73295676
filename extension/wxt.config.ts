import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'wxt';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));

const LANGUAGES = ['en', 'de'];
/** Each holds LANGUAGE.json in the browsers' `messages.json` format. */
const MESSAGE_FOLDERS = ['locales', 'content/locales'];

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
  alias: { softpedal: here('../dist/npm') },
  vite: () => ({ build: { assetsInlineLimit: 0, modulePreload: false } }),
  hooks: {
    'build:publicAssets': (_wxt, files) => {
      for (const language of LANGUAGES) {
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
    permissions: ['storage', 'contextMenus'],
    host_permissions: ['http://*/*', 'https://*/*'],
    content_security_policy: {
      extension_pages:
        "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; object-src 'none'",
    },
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
