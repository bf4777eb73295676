// `softpedal score` on a stream of comments.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism } from 'node:os';

/** Feeds it `texts` over and over, `passes` times. It keeps no results, so repeats save nothing. */
export async function measureCommand(texts: string[], passes: number) {
  const input = Buffer.from(texts.map((text) => `${JSON.stringify({ text })}\n`).join(''));
  const start = performance.now();
  const command = spawn('dist/bin/softpedal', ['score', '--format', 'jsonl'], {
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const exit = once(command, 'exit');
  const memory: number[] = [];
  for (let pass = 0; pass < passes; pass++) {
    await new Promise((resolve) => command.stdin.write(input, resolve));
    memory.push(1024 * Number(execFileSync('ps', ['-o', 'rss=', '-p', `${command.pid}`])));
  }
  command.stdin.end();
  const [status] = await exit;
  if (status !== 0) throw new Error(`softpedal score ended with status ${status}`);

  const [comments, cores] = [passes * texts.length, availableParallelism()];
  const rateACore = (1000 * comments) / (performance.now() - start) / cores;
  return {
    comments,
    cores,
    rateACore,
    memoryEarly: memory[0] ?? 0,
    memoryPeak: Math.max(...memory),
  };
}
