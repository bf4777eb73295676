// The measurements that run in a page. Rates are a second.
import { Filter } from 'softpedal';
import type { Corpus } from '../corpus.ts';
import { byLength, spread } from '../samples.ts';
import { type Bert, fetchBert } from './bert.ts';
import { loadFastText } from './fast-text.ts';
import { type Contender, inBatches, race, warmUp } from './race.ts';
import { loadStages } from './stages.ts';

const CORE_GLUE = '/npm/wasm/core.js';
const MINILM_SAMPLE = 80;
const TOXIC_BERT_SAMPLE = 20;

const sample = (texts: string[], count: number) => spread(byLength(texts), count);

async function startBert(name: 'minilm' | 'toxic-bert'): Promise<Bert> {
  const bert = await (await fetchBert(name))();
  await warmUp((text) => bert.run(bert.ids(text)));
  return bert;
}

async function startFilter(): Promise<Filter> {
  const filter = await Filter.load();
  for (const language of filter.languages()) {
    await warmUp((text) => filter.decide([text], { language }));
  }
  return filter;
}

/** Each contender has a filter of its own, which has seen none of its texts. */
async function softpedal(texts: string[], size: number): Promise<Contender> {
  const filter = await startFilter();
  return inBatches(texts, size, (batch) => filter.decide(batch));
}

function peer(bert: Bert, texts: string[], count: number): Contender {
  return inBatches(sample(texts, count), 1, ([text = '']) => bert.run(bert.ids(text)));
}

async function wasmMemory(): Promise<number> {
  // Once the core runs, its start-up function only gives the exports again.
  const { default: start } = await import(/* @vite-ignore */ CORE_GLUE);
  return (await start()).memory.buffer.byteLength;
}

/** One call cannot be interleaved with another, so MiniLM runs before it and after it. */
async function measureBulk(texts: string[], minilm: Bert) {
  const filter = await startFilter();
  const memoryBefore = await wasmMemory();
  const timePeer = async () => (await race({ it: peer(minilm, texts, MINILM_SAMPLE) })).it;
  const before = await timePeer();
  const start = performance.now();
  await filter.decide(texts);
  const ours = (1000 * texts.length) / (performance.now() - start);
  const after = await timePeer();
  return { ours, minilm: (before + after) / 2, memoryBefore, memoryAfter: await wasmMemory() };
}

async function measureStages({ ordinary, bulk }: Corpus, minilm: Bert) {
  const stages = await loadStages('en');
  const inEnglish = (texts: string[]) => texts.filter((text) => stages.reads(text));
  // The page comments alone would be over too soon for a browser's clock.
  const [english, many] = [inEnglish(ordinary), inEnglish(bulk)];
  await warmUp((text) => stages.encode(stages.ids(text)));

  const quick = async (run: (text: string) => unknown): Promise<Contender> => {
    await warmUp(run);
    const prepare = (part: string[]) => () => {
      for (const text of part) run(text);
      return part.length;
    };
    return { texts: many, prepare };
  };
  const encoder = <Ids>(
    ids: (text: string) => Ids,
    run: (ids: Ids) => number | Promise<number>,
  ) => ({
    texts: sample(english, MINILM_SAMPLE),
    prepare(part: string[]) {
      const inputs = part.map(ids);
      return async () => {
        let multiplyAdds = 0;
        for (const input of inputs) multiplyAdds += await run(input);
        return multiplyAdds;
      };
    },
  });
  return {
    doubtful: english.filter((text) => stages.doubts(text)).length / english.length,
    fast: await race({
      ours: await quick((text) => stages.fast(text)),
      alike: await quick(await loadFastText('alike')),
      plain: await quick(await loadFastText('plain')),
    }),
    encoder: await race({
      ours: encoder(stages.ids.bind(stages), stages.encode.bind(stages)),
      minilm: encoder(minilm.ids, minilm.run),
    }),
  };
}

export async function throughput(corpus: Corpus) {
  const { ordinary, heated, bulk } = corpus;
  const minilm = await startBert('minilm');
  return {
    // First, while the core's memory holds one filter alone.
    bulk: await measureBulk(bulk, minilm),
    ordinary: await race({
      singly: await softpedal(ordinary, 1),
      ours: await softpedal(ordinary, 100),
      minilm: peer(minilm, ordinary, MINILM_SAMPLE),
      toxicBert: peer(await startBert('toxic-bert'), ordinary, TOXIC_BERT_SAMPLE),
    }),
    heated: await race({
      ours: await softpedal(heated, 100),
      minilm: peer(minilm, heated, MINILM_SAMPLE),
    }),
    ...(await measureStages(corpus, minilm)),
  };
}

/** Milliseconds from MiniLM's files being in memory to its first result. Needs a fresh page. */
export async function minilmStart(text: string): Promise<number> {
  const startSession = await fetchBert('minilm');
  const start = performance.now();
  const bert = await startSession();
  await bert.run(bert.ids(text));
  return performance.now() - start;
}
