import { Readable, pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Problem, messageOf } from '@/lib/problem';
import { inputTooLarge } from '@/processing/files/refusals';

export const BLOCK_BYTES = 64 * 1024;

const GZIP = '\x1f\x8b';
const REFUSED = [
  [
    '\xd0\xcf\x11\xe0',
    'This is an old Excel workbook (xls), or one with a password. Save it as xlsx or CSV, with none.',
  ],
  ['PAR1\x15', 'This is a Parquet file. Export it as CSV or JSON Lines.'],
] as const;

/** The unpacked input in blocks of one size, so that nothing downstream can depend on how the bytes arrived. */
export async function* readBlocks(bytes: AsyncIterable<Uint8Array>, bytesMax = Infinity): AsyncGenerator<Buffer> {
  // The packed bytes are limited too: gzip can go on for ever and unpack to nothing.
  const blocks = inBlocks(bytes, bytesMax);
  try {
    const { value: first, done } = await blocks.next();
    if (done) return;
    const start = first.toString('latin1', 0, 8);
    const refused = REFUSED.find(([magic]) => start.startsWith(magic));
    if (refused) throw new Problem(415, refused[1]);

    const all = prepend(first, blocks);
    yield* start.startsWith(GZIP) ? inBlocks(gunzip(all), bytesMax) : all;
  } finally {
    await blocks.return();
  }
}

async function* inBlocks(bytes: AsyncIterable<Uint8Array>, bytesMax: number): AsyncGenerator<Buffer, void> {
  let block = Buffer.allocUnsafe(BLOCK_BYTES);
  let filled = 0;
  let total = 0;
  for await (const piece of bytes) {
    total += piece.length;
    if (total > bytesMax) throw tooLarge(bytesMax);
    for (let offset = 0; offset < piece.length;) {
      const part = piece.subarray(offset, offset + BLOCK_BYTES - filled);
      block.set(part, filled);
      offset += part.length;
      filled += part.length;
      if (filled < BLOCK_BYTES) break;
      yield block;
      block = Buffer.allocUnsafe(BLOCK_BYTES);
      filled = 0;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}

async function* gunzip(packed: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    // The callback has nothing to do: an error also reaches whoever reads the last stream.
    yield* pipeline(Readable.from(packed), createGunzip({ chunkSize: BLOCK_BYTES }), () => {});
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    throw new Problem(400, `The gzip data is damaged or cut short (${messageOf(error)}).`);
  }
}

export async function* prepend<T>(first: T, rest: AsyncIterable<T>): AsyncGenerator<T> {
  yield first;
  yield* rest;
}

function tooLarge(bytesMax: number): Problem {
  const limit = bytesMax >= 2 ** 20 ? `${Math.floor(bytesMax / 2 ** 20)} MB` : `${bytesMax} bytes`;
  return inputTooLarge(`The input is larger than the limit of ${limit}, unpacked.`);
}
