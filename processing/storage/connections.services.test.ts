import { expect, test } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { connection, readingApp, theirTopic } from '../connectors/kafka/testing/theirs';
import { describeOnKafka, startWorker } from '../testing/service';

describeOnKafka('a topic on a connection', () => {
  const control = freshControl();

  test('its partitions are paged together, and an erased person is withheld by key', async () => {
    const { topic, send } = await theirTopic(3, { 'retention.ms': '-1' });
    const all = Array.from({ length: 200 }, (_, n) => n);
    const recordOf = (n) => ({
      partition: n % 3,
      timestamp: String(1.7e12 + n),
      key: n % 10 ? 'bob' : 'ann',
      value: `{"n":${n}}`,
    });
    await send(...all.map(recordOf));
    const worker = await startWorker(control);
    await worker.apply(connection() + readingApp(topic));
    await worker.caughtUp('in');
    async function read(cursor) {
      const { events, next } = await worker.calls.readTopic({ topic: `theirs/${topic}`, limit: 70, cursor });
      return [...events.map(({ value }) => JSON.parse(value).n), ...(next ? await read(next) : [])];
    }
    expect(await read()).toEqual(all.toReversed());

    await worker.calls.erasePerson({ field: '_key', value: 'ann' }, 'Ada');
    await expect
      .poll(worker.calls.erasures)
      .toMatchObject([{ state: 'done', erased: [{ records: 20, how: 'withheld' }] }]);
    expect((await worker.calls.erasures())[0].notReached.join()).toContain('Another Kafka cluster');
    expect(await read()).toEqual(all.filter((n) => n % 10).reverse());
    expect(await worker.rows('in')).toHaveLength(180);
  });
});
