import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { decompress as decompressZstd } from 'fzstd';
import { compressFrameSync, decompressFrameSync } from 'lz4-napi';

interface Codec {
  compress?(encoder: { buffer: Buffer }): Promise<Buffer>;
  decompress(bytes: Buffer): Promise<Uint8Array>;
}

/** Kafka's numbers for them. */
export const CODEC_NUMBERS = { none: 0, gzip: 1, snappy: 2, lz4: 3, zstd: 4 };

export const codecs: Record<number, Codec> = {
  [CODEC_NUMBERS.gzip]: { decompress: promisify(gunzip) },
  // The one package that reads the framing of Java's snappy.
  [CODEC_NUMBERS.snappy]: (createRequire(import.meta.url)('kafkajs-snappy') as () => Codec)(),
  // Off the main thread, the library keeps about 20 MB for each thread that it has run on.
  [CODEC_NUMBERS.lz4]: {
    compress: async ({ buffer }) => compressFrameSync(buffer),
    decompress: async (bytes) => decompressFrameSync(bytes),
  },
  [CODEC_NUMBERS.zstd]: { decompress: async (bytes) => decompressZstd(bytes) },
};

export function registerCodecs(registry: Record<number, unknown>): void {
  for (const number of [CODEC_NUMBERS.snappy, CODEC_NUMBERS.lz4]) registry[number] = () => codecs[number];
}
