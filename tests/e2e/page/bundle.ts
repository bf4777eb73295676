import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';

/** One script with all that `entry` imports. It puts the exports into the global `app`. */
export async function bundle(entry: URL): Promise<string> {
  const [result] = (await build({
    configFile: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      write: false,
      minify: false,
      lib: { entry: fileURLToPath(entry), name: 'app', formats: ['iife'] },
    },
  })) as Rolldown.RolldownOutput[];
  return `${result?.output[0].code}; globalThis.app = app;`;
}
