import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { KafkaLog } from '../connectors/kafka/log';
import { kafkaSettings } from '../connectors/kafka/settings';
import { AppInMemory } from '../engine/in-memory';
import { programOf } from '../engine/testing/drive';
import { KAFKA, describeOnKafka, freshName } from '../testing/service';
import { BuiltInLog } from './built-in/log';
import { distance } from './topic-log';

const block = (...lines) => ({ text: lines.join('\n'), count: lines.length });
const valuesOf = (batches) => batches.flatMap(({ records }) => records.map(({ value }) => value));

function suite(open) {
  let log;
  beforeAll(async () => void (log = await open()));
  afterAll(() => log.close());

  async function readAll(topic, from = {}, until = undefined) {
    const [reader, offsets, batches] = [log.reader(topic), { ...from }, []];
    const end = until ?? (await log.ends(topic));
    while (distance(offsets, end) > 0) {
      const read = await reader.read(offsets, {
        bytes: 100_000,
        waitMs: 0,
        signal: AbortSignal.timeout(30_000),
        until,
      });
      for (const batch of read.batches) offsets[batches[batches.push(batch) - 1].partition] = batch.next;
    }
    await reader.close();
    return batches;
  }

  test('events are read in the order appended, from and up to any offset given, whatever their text', async () => {
    const topic = freshName();
    await log.append(topic, [block('{"a":"é😀"}', 'not JSON')], {});
    const middle = await log.ends(topic);
    await log.append(topic, [block('3'), block('4')], {});
    expect(valuesOf(await readAll(topic))).toEqual(['{"a":"é😀"}', 'not JSON', '3', '4']);
    expect(valuesOf(await readAll(topic, middle))).toEqual(['3', '4']);
    expect(valuesOf(await readAll(topic, {}, middle))).toHaveLength(2);
    expect(await log.topics()).toContainEqual({ name: topic, events: 4 });
  });

  test('a request of many megabytes is stored whole, and holds time back until its end', async () => {
    const topic = freshName();
    const lines = Array.from({ length: 6000 }, (_, n) =>
      JSON.stringify({ n, filler: crypto.randomUUID().repeat(n === 77 ? 27_000 : 20) }),
    );
    await log.append(
      topic,
      [0, 1, 2].map((part) => block(...lines.slice(part * 2000, part * 2000 + 2000))),
      {},
    );
    const batches = await readAll(topic);
    expect(valuesOf(batches).join()).toBe(lines.join());
    expect(batches.map(({ file }) => file.more)).toEqual(batches.map((_, index) => index < batches.length - 1));
  });

  test('an app takes in no repeat of a key or of a writer’s sequence, even from many senders at once', async () => {
    const topic = freshName();
    const send = (n, options) => log.append(topic, [block(`{"n":${n}}`, `{"n":${n}}`)], options);
    for (const sequence of [1, 1, 2, 1, 2]) await send(sequence, { origin: { writer: 'w', sequence } });
    await Promise.all([10, 20, 10, 20, 10].map((n) => send(n, { idempotencyKey: `key ${n}` })));
    await Promise.all([send(100, {}), send(100, {})]);
    const app = new AppInMemory(programOf('ingress: { topic: t, egresses: [{ dataset: d }] }'));
    const taken = [...app.feed(await readAll(topic), undefined, 1)].flatMap(({ outputs }) =>
      outputs[0].records.map(({ n }) => n),
    );
    expect(taken.reduce((sum, n) => sum + n)).toBe(2 * (1 + 2 + 10 + 20 + 100 + 100));
    expect(app.progress.counts).toMatchObject({ received: 12, duplicate: 0 });
  });

  test('a waiting read wakes for a new event', async () => {
    const topic = freshName();
    const reader = log.reader(topic);
    const options = { bytes: 1000, waitMs: 15_000, signal: AbortSignal.timeout(30_000) };
    expect(await reader.read({}, { ...options, waitMs: 0 })).toEqual({ batches: [], behind: [] });
    const waiting = reader.read({}, options);
    await log.append(topic, [block('1')], {});
    expect(valuesOf((await waiting).batches)).toEqual(['1']);
    await reader.close();
  });

  test('records deleted before they were read are reported, and a new reader starts after them', async () => {
    const topic = freshName();
    await log.append(topic, [block('1', '2', '3')], {});
    await log.empty(topic);
    await log.append(topic, [block('4')], {});
    expect(await log.starts(topic)).toEqual({ 0: 3 });
    expect(await readAll(topic)).toMatchObject([{ lost: 3, records: [] }, { records: [{ value: '4' }] }]);
  });
}

describe('the built-in log', () => {
  const folder = mkdtempSync(join(tmpdir(), 'streamgauge-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  suite(() => BuiltInLog.open(join(folder, 'topics')));

  test('a second server on the same folder is refused clearly', async () => {
    await expect(BuiltInLog.open(join(folder, 'topics'))).rejects.toThrow(
      `Another Streamgauge is using the data folder ${folder}.`,
    );
  });
});

describeOnKafka('the topic log', () =>
  suite(async () => new KafkaLog(kafkaSettings({ KAFKA_BROKERS: KAFKA, STREAMGAUGE_PREFIX: freshName() }))),
);
