// A BERT on onnxruntime-web, on one thread, a comment at a time so that nothing is padded.
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web';
import { fetchBytes, fetchJson } from './files.ts';

const MAX_TOKENS = 256;

export interface Bert {
  ids(text: string): number[];
  /** Gives the multiply-adds that the run took. */
  run(ids: number[]): Promise<number>;
}

/** Fetches all files, and gives the function that starts a session on them. */
export async function fetchBert(name: 'minilm' | 'toxic-bert'): Promise<() => Promise<Bert>> {
  const json = (file: string) => fetchJson(`/peers/${name}/${file}.json`);
  const tokenizer = new Tokenizer(await json('tokenizer'), await json('tokenizer_config'));
  const config = await json('config');
  const model = await fetchBytes(`/peers/${name}/model.onnx`);
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary ??= await fetchBytes(
    '/modules/onnxruntime-web/dist/ort-wasm-simd-threaded.wasm',
  );

  const multiplyAdds = (tokens: number) => {
    const { num_hidden_layers: layers, hidden_size: width, intermediate_size: inner } = config;
    return layers * tokens * width * (4 * width + 2 * inner + 2 * tokens);
  };
  return async () => {
    const session = await InferenceSession.create(model);
    return {
      ids(text) {
        const { ids } = tokenizer.encode(text);
        return ids.toSpliced(MAX_TOKENS - 1, ids.length - MAX_TOKENS);
      },
      async run(ids) {
        const tensor = (values: number[]) =>
          new Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length]);
        await session.run({
          input_ids: tensor(ids),
          attention_mask: tensor(ids.map(() => 1)),
          token_type_ids: tensor(ids.map(() => 0)),
        });
        return multiplyAdds(ids.length);
      },
    };
  };
}
