// A small language model, served by llama.cpp through OpenAI's API.
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { handOver } from '../account.mjs';
import { cached } from '../cache.mjs';
import { expectOk, freePort, HOST } from '../network.mjs';
import { fromConda } from '../packages.mjs';
import { runTool } from '../tool.mjs';

const BUILD = '9222';
const MODEL = 'SmolLM2-135M-Instruct';

/**
 * Its makers publish it as safetensors, which llama.cpp does not read.
 * @param {AbortSignal} signal
 */
async function modelFile(signal) {
  const python = await fromConda(
    'gguf-0.17',
    ['python=3.12', 'gguf=0.17', 'sentencepiece-python', 'safetensors', 'huggingface_hub'],
    signal,
  );
  const folder = await cached(MODEL, async (into) => {
    await mkdir(into);
    const [script, work] = [join(import.meta.dirname, 'convert.py'), join(into, 'work')];
    await runTool([join(python, 'bin/python'), script, `HuggingFaceTB/${MODEL}`, work, join(into, 'model.gguf')], {
      signal,
    });
    await rm(work, { recursive: true });
  });
  return join(folder, 'model.gguf');
}

/** @type {import('../types.ts').Service} */
export const model = {
  variable: 'MODEL_URL',

  async prepare(folder, { signal }) {
    const prefix = await fromConda(`llama.cpp-${BUILD}`, [`llama.cpp=${BUILD}=cpu*`], signal);
    const [file, port] = [await modelFile(signal), await freePort()];
    await handOver(folder);

    const flags = { model: file, alias: MODEL, host: HOST, port, threads: 1, parallel: 1, 'ctx-size': 2048, seed: 1 };
    return {
      address: `http://${HOST}:${port}/v1`,
      version: MODEL,
      command: [
        join(prefix, 'bin/llama-server'),
        ...Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]),
      ],
      env: { OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1' },
      probe: () => expectOk(`http://${HOST}:${port}/health`),
    };
  },
};
