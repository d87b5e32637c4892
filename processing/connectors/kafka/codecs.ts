import { createRequire } from 'node:module';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { decompress as decompressZstd } from 'fzstd';
import { compressFrame, decompressFrame } from 'lz4-napi';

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
  [CODEC_NUMBERS.lz4]: { compress: ({ buffer }) => compressFrame(buffer), decompress: decompressFrame },
  [CODEC_NUMBERS.zstd]: { decompress: async (bytes) => decompressZstd(bytes) },
};

export function registerCodecs(registry: Record<number, unknown>): void {
  for (const number of [CODEC_NUMBERS.snappy, CODEC_NUMBERS.lz4]) registry[number] = () => codecs[number];
}
