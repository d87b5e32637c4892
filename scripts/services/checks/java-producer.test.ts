import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { produceWithJava, serviceInfo } from '../index.mjs';
import { newTopic, readUpTo } from './kafka-client';

describe.skipIf(!serviceInfo('kafka'))('the Java producer', () => {
  test('compresses with the codec that is asked for', async () => {
    const codecs = ['none', 'gzip', 'snappy', 'lz4', 'zstd'] as const;
    const records = [{ value: 'a' }, { value: 'b' }];
    const jobs = await Promise.all(codecs.map(async (codec) => ({ topic: await newTopic(), codec, records })));
    await produceWithJava(jobs);
    const data = join(dirname(serviceInfo('kafka')!.logFile), 'data');
    const segments = jobs.map(({ topic }) => readFileSync(join(data, `${topic}-0`, `${'0'.repeat(20)}.log`)));
    // The low bits of a batch's attributes name its codec.
    expect(segments.map((segment) => segment.readInt16BE(21) & 7)).toEqual([0, 1, 2, 3, 4]);
  });

  test('writes keys, headers, tombstones and transactions', async () => {
    const topic = await newTopic();
    const timestamp = Date.now() - 1000;
    const written = await produceWithJava([
      {
        topic,
        codec: 'gzip',
        records: [{ key: 'é', value: null, timestamp, headers: { a: ['1', '2'], b: Uint8Array.of(255), c: null } }],
      },
      { topic, transaction: 'abort', records: [{ value: 'aborted' }] },
      { topic, transaction: 'commit', records: [{ value: 'committed' }] },
    ]);
    expect(written.flat().map(({ offset }) => offset)).toEqual([0, 1, 3]);
    expect(await readUpTo(topic, 'committed', true)).toMatchObject([
      {
        key: Buffer.from('é'),
        value: null,
        timestamp: String(timestamp),
        headers: { a: [Buffer.from('1'), Buffer.from('2')], b: Buffer.of(255), c: null },
      },
      { value: Buffer.from('aborted') },
      { value: Buffer.from('committed') },
    ]);
    expect((await readUpTo(topic, 'committed')).map(({ offset }) => offset)).toEqual(['0', '3']);
  });
});
