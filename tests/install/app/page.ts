import { judge } from './job.js';

function judgeInWorker(texts: string[]): Promise<unknown> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.postMessage(texts);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = reject;
  });
}

Object.assign(window, { judge, judgeInWorker });
