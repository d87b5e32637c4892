import { expect, test, vi } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { produceWithJava } from '@/scripts/services/index.mjs';
import { KAFKA, describeOnKafka, freshName, startWorker } from '../../testing/service';
import { KafkaClient, LATEST } from './client';
import { kafkaSettings } from './settings';
import { connection, readingApp, theirTopic, writingApp } from './testing/theirs';

const json = (n, more = {}) => ({ value: JSON.stringify({ n }), ...more });

describeOnKafka('another’s topics', () => {
  const control = freshControl();

  test('Java’s records are read in every codec, and an aborted transaction is not, whatever its keys', async () => {
    const { topic, admin } = await theirTopic();
    const codecs = ['none', 'gzip', 'snappy', 'lz4', 'zstd'];
    const many = (codec) => Array.from({ length: 3000 }, (_, n) => json(n, { key: codec, headers: { till: 'é1' } }));
    await produceWithJava([
      ...codecs.map((codec) => ({ topic, codec, records: many(codec) })),
      { topic, transaction: 'abort', records: [json(1e9, { key: Buffer.alloc(4) }), json(1e9)] },
      { topic, records: [{ key: 'gone', value: null }, { value: Buffer.from([0xff, 0xfe]) }] },
      { topic, codec: 'zstd', transaction: 'commit', records: [json(7, { key: 'committed' })] },
    ]);
    const worker = await startWorker(control);
    await worker.apply(connection() + readingApp(topic, 'transformer: { set: { key: _key, till: _headers.till } },'));

    // The last offset is a transaction's marker, and lag still reaches zero.
    expect(await worker.caughtUp('in')).toMatchObject({
      processed: 15_001,
      filtered: 1,
      rejected: 1,
      drops: { 'ingress: tombstone': 1 },
    });
    expect(await worker.rows('in', { by: ['key', 'till'], measures: { n: 'SUM(n)' } })).toEqual([
      { key: 'committed', till: null, n: 7 },
      ...codecs.toSorted().map((key) => ({ key, till: 'é1', n: 4_498_500 })),
    ]);
    expect(await worker.calls.rejectedEvents('in', 5)).toMatchObject([
      { reason: 'The value is not UTF-8 text.', event: '//4=' },
    ]);

    const [{ high }] = await admin.fetchTopicOffsets(topic);
    await expect
      .poll(() => admin.fetchOffsets({ groupId: `${worker.prefix}.in`, topics: [topic] }))
      .toMatchObject([{ partitions: [{ offset: high }] }]);
  });

  test('one batch of 150,000 records is read', async () => {
    const { topic } = await theirTopic(1, { 'max.message.bytes': '8000000' });
    const client = new KafkaClient(kafkaSettings({ KAFKA_BROKERS: KAFKA }));
    const messages = Array.from({ length: 150_000 }, () => ({ value: '{"n":1}' }));
    await client.use(async (cluster) => {
      const broker = await cluster.findBroker({ nodeId: (await client.leaders(cluster, topic))[0] });
      await broker.produce({ topicData: [{ topic, partitions: [{ partition: 0, messages }] }] });
    });
    await client.close();
    const worker = await startWorker(control);
    await worker.apply(connection() + readingApp(topic));
    expect(await worker.caughtUp('in')).toMatchObject({ processed: 150_000 });
  });

  test('a partition added later is read from its start, and an event with no time takes its record’s', async () => {
    const { topic, admin, send } = await theirTopic(2);
    const worker = await startWorker(control);
    await send(json(1, { partition: 1, timestamp: String(Date.parse('2020-01-01')) }));
    await worker.apply(connection() + readingApp(topic));
    await worker.caughtUp('in');
    await admin.createPartitions({ topicPartitions: [{ topic, count: 3 }] });
    await produceWithJava([{ topic, records: [json(2, { partition: 2 })] }]);
    await worker.caughtUp('in');
    expect(await worker.rows('in')).toMatchObject([{ n: 1, _time: '2020-01-01T00:00:00.000Z' }, { n: 2 }]);
  });

  test('records deleted before they were read are reported, and a rebuild without them needs consent', async () => {
    const { topic, admin, send } = await theirTopic();
    const worker = await startWorker(control);
    await send(json(1));
    await worker.apply(connection() + readingApp(topic));
    await worker.caughtUp('in');
    await worker.stop();
    await send(json(10), json(20), json(2));
    await admin.fetchTopicOffsets(topic);
    await admin.deleteTopicRecords({ topic, partitions: [{ partition: 0, offset: '3' }] });
    await worker.restart();
    expect(await worker.caughtUp('in')).toMatchObject({ processed: 2, lost: 2 });
    expect(await worker.calls.rejectedEvents('in', 5)).toMatchObject([{ kind: 'lost', offset: 1 }]);
    await expect(worker.calls.rebuild('in', false)).rejects.toThrow('no longer holds 3 of the records');
    expect(await worker.total('in')).toBe(3);
  });

  test('a rebuild does not send again a window that the clock had closed', async () => {
    const { topic, send } = await theirTopic();
    const worker = await startWorker(control);
    await send({ value: '{"at":"2026-03-02T09:59:59Z"}' });
    const hourly =
      '[{ name: c, operations: [{ name: o, window: 1h, egresses: [{ dataset: hours }, { topic: closed, once: true }] }] }]';
    await worker.apply(`${connection()}${readingApp(topic, 'time: at,')}lateness: 0s\ncontexts: ${hourly}`);
    for (const change of [async () => undefined, () => worker.calls.rebuild('in', false)]) {
      await change();
      await worker.caughtUp('in');
      await expect.poll(() => worker.rows('hours')).toMatchObject([{ _status: 'completed' }]);
      await worker.caughtUp('in');
      expect(await worker.calls.topics()).toEqual([{ name: 'closed', events: 1 }]);
    }
  });

  test('a mistyped topic is named in the status, and is not made', async () => {
    const [{ admin }, worker, mistyped] = [await theirTopic(), await startWorker(control), freshName()];
    await worker.apply(connection() + readingApp(mistyped));
    expect(await worker.calls.appStatus('in')).toMatchObject({
      state: 'retrying',
      error: `Kafka (connection “theirs”) has no topic “${mistyped}”.`,
    });
    expect(await admin.listTopics()).not.toContain(mistyped);
  });

  test.each(['none', 'gzip', 'snappy', 'lz4'])(
    'what we write with %s is keyed, spread over partitions, and dated by its sending',
    async (codec) => {
      const { topic, consume } = await theirTopic(3);
      const worker = await startWorker(control);
      await worker.apply(
        connection(`brokers: ['${KAFKA}']\ncompression: ${codec}`) +
          writingApp(topic, 'key: who, headers: { id: _id }').replace('id: id,', 'id: id, time: at,'),
      );
      await worker.send(
        'ours',
        Array.from({ length: 40 }, (_, id) => ({ id, who: `w${id % 10}`, at: '2099-01-01' })),
      );
      const messages = await consume(40);
      expect(new Set(messages.map(({ key, partition }) => `${key} ${partition}`)).size).toBe(10);
      expect(new Set(messages.map(({ partition }) => partition)).size).toBe(3);
      for (const { value, headers, timestamp } of messages) {
        expect(JSON.parse(value)).toMatchObject({ _id: String(headers.id), _time: '2099-01-01T00:00:00.000Z' });
        expect(Number(timestamp)).toBeLessThanOrEqual(Date.now());
      }
    },
  );

  test('our origin header, copied to another topic by a stream processor, drops nothing there', async () => {
    const [first, second, worker] = [await theirTopic(), await theirTopic(), await startWorker(control)];
    await worker.apply(connection() + writingApp(first.topic) + '---\n' + readingApp(second.topic));
    await worker.send('ours', [{ id: 1 }]);
    const [{ headers }] = await first.consume(1);
    await second.send(json(1, { headers }), json(2, { headers }));
    expect(await worker.caughtUp('in')).toMatchObject({ processed: 2 });
  });

  test('an idle connection sets no timers', async () => {
    const client = new KafkaClient(kafkaSettings({ KAFKA_BROKERS: KAFKA }));
    await client.offsets((await theirTopic()).topic, LATEST);
    const timers = vi.spyOn(globalThis, 'setTimeout');
    await (await import('node:timers/promises')).setTimeout(300);
    expect(timers.mock.calls.filter(([, ms]) => ms <= 1)).toEqual([]);
    timers.mockRestore();
    await client.close();
  });
});
