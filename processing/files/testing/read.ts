import { isProblem, type ProblemDetails } from '@/lib/problem';
import type { ReadOptions } from '@/processing/files/options';
import { readEvents } from '@/processing/files/read-events';

type Input = string | Uint8Array;

export async function* arriving(...pieces: Input[]): AsyncGenerator<Uint8Array> {
  for (const piece of pieces) yield typeof piece === 'string' ? Buffer.from(piece) : piece;
}

export async function chunksOf(input: Input | AsyncIterable<Uint8Array>, options: ReadOptions): Promise<string[][]> {
  const bytes = typeof input === 'string' || input instanceof Uint8Array ? arriving(input) : input;
  const chunks: string[][] = [];
  for await (const { lines } of readEvents(bytes, options)) chunks.push(lines);
  return chunks;
}

export async function linesOf(...input: Parameters<typeof chunksOf>): Promise<string[]> {
  return (await chunksOf(...input)).flat();
}

export async function refusalOf(...input: Parameters<typeof chunksOf>): Promise<ProblemDetails> {
  try {
    await chunksOf(...input);
  } catch (error) {
    if (isProblem(error)) return error.details;
    throw error;
  }
  throw new Error('The input was accepted.');
}
