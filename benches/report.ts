// The figures as a Markdown table.
import { cpus } from 'node:os';
import type { measureCommand } from './command.ts';
import type { Corpus } from './corpus.ts';
import type { BrowserFigures } from './main.ts';

type CommandFigures = Awaited<ReturnType<typeof measureCommand>>;
type Row<Figures = BrowserFigures> = [
  measure: string,
  target: string,
  cell: (it: Figures) => string,
];

const count = (value: number) => value.toLocaleString('en');
const round = (value: number) => value.toLocaleString('en', { maximumSignificantDigits: 3 });
const kilobytes = (bytes: number) => `${round(bytes / 1e3)} KB`;
const megabytes = (bytes: number) => `${round(bytes / 1e6)} MB`;
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;
const ratio = (ours: number, theirs: number, unit = 'a second') =>
  `**${round(ours / theirs)}×** (${round(ours)} to ${round(theirs)} ${unit})`;
const milliseconds = (value: number) => `${round(value)} ms`;
const added = (ms: number, toMs: number) =>
  `${percent(ms / toMs)} (${ms.toFixed(1)} ms on ${milliseconds(toMs)})`;

export const PAGE_COST_ROWS: Row<Pick<BrowserFigures, 'content'>>[] = [
  [
    'Content script, minified, and what it loads where there are comments',
    'under 30 KB',
    ({ content: it }) => `${kilobytes(it.scriptBytes)}, and ${kilobytes(it.filteringBytes)}`,
  ],
  [
    'Added to the load of a page without comments',
    'under 2%',
    ({ content: { load } }) => added(load.addedMs, load.plainMs),
  ],
  [
    'The same for an empty content script',
    '',
    ({ content: { load } }) => added(load.addedByEmptyMs, load.plainMs),
  ],
  [
    'Longest task while 5,000 comments arrive',
    'under 50 ms',
    ({ content: { tasks, tasksWithout } }) =>
      `${milliseconds(tasks.anyMs)} (${milliseconds(tasksWithout.anyMs)} without the extension)`,
  ],
  [
    'The longest of those that only run scripts',
    '',
    ({ content: { tasks } }) => (tasks.scriptMs ? milliseconds(tasks.scriptMs) : 'not measured'),
  ],
  [
    "The content script's time if all 5,000 come at once",
    '',
    ({ content }) => milliseconds(content.allAtOnceMs),
  ],
];

function rows({ bulk }: Corpus): Row[] {
  const many = count(bulk.length);
  return [
    [
      'Page comments, 100 a call, to MiniLM',
      '40×',
      ({ ordinary: it }) => ratio(it.ours, it.minilm),
    ],
    ['The same, to toxic-bert', '300×', ({ ordinary: it }) => ratio(it.ours, it.toxicBert)],
    ['Page comments, 1 a call, to MiniLM', '', ({ ordinary: it }) => ratio(it.singly, it.minilm)],
    ['Heated thread, 100 a call, to MiniLM', '12×', ({ heated: it }) => ratio(it.ours, it.minilm)],
    [
      `${many} mixed comments in one call, to MiniLM`,
      '',
      ({ bulk: it }) => ratio(it.ours, it.minilm),
    ],
    ['English page comments that reach the encoder', '', ({ doubtful }) => percent(doubtful)],
    [
      'Encoder alone, to onnxruntime-web on MiniLM',
      '2.5×',
      ({ encoder: it }) => ratio(it.ours / 1e9, it.minilm / 1e9, 'billion multiply-adds a second'),
    ],
    [
      'Fast stage alone, to fastText with the same features',
      '2×',
      ({ fast: it }) => ratio(it.ours, it.alike),
    ],
    ['The same, to fastText on whole words alone', '', ({ fast: it }) => ratio(it.ours, it.plain)],
    [
      "Stopped background to first decision with 1,000 answers, to MiniLM's start",
      '10×',
      ({ start: { ours, minilm } }) =>
        `**${round(minilm / ours)}×** (${round(ours)} to ${round(minilm)} ms)`,
    ],
    [
      `Wasm memory with both languages, before and after ${many} comments`,
      'under 64 MB, flat',
      ({ bulk: it }) => `${megabytes(it.memoryBefore)}, ${megabytes(it.memoryAfter)}`,
    ],
    [
      "The extension's wasm memory after 100 frames",
      'under 64 MB',
      ({ frameMemory }) => (frameMemory ? megabytes(frameMemory) : 'not measured'),
    ],
    ...PAGE_COST_ROWS,
  ];
}

export function report(
  corpus: Corpus,
  browsers: BrowserFigures[],
  command: CommandFigures,
): string {
  const head = ['Measure', 'Target', ...browsers.map(({ version }) => version.replace('/', ' '))];
  const body = rows(corpus).map(([measure, target, cell]) => [
    measure,
    target,
    ...browsers.map(cell),
  ]);
  const table = [head, head.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`);
  const wasm = Math.max(...browsers.map(({ bulk }) => bulk.ours));
  return `${table.join('\n')}

\`softpedal score\` on a stream of ${count(command.comments)} comments: ${round(command.rateACore)} a second on each of ${command.cores} cores, **${round(command.rateACore / wasm)}×** the wasm's rate.
It holds ${megabytes(command.memoryEarly)} after the first tenth and ${megabytes(command.memoryPeak)} at most.

Measured on ${cpus()[0]?.model.trim()}, with ${count(corpus.ordinary.length)} page comments and ${count(corpus.heated.length)} heated ones.`;
}
