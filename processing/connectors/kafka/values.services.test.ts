import avro from 'avsc';
import { describe, expect, test } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { KAFKA, describeOnKafka, startWorker } from '../../testing/service';
import { connection, readingApp, theirTopic, writingApp } from './testing/theirs';

const REGISTRY = serviceInfo('schema-registry')?.address;
if (!REGISTRY)
  console.warn(
    'Skipping Avro and JSON Schema: there is no registry. Use npm run with-services -- --with schema-registry.',
  );

async function register(subject, schemaType, schema) {
  const body = JSON.stringify({ schemaType, schema: JSON.stringify(schema) });
  const reply = await fetch(`${REGISTRY}/subjects/${subject}/versions`, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/vnd.schemaregistry.v1+json' },
  });
  return (await reply.json()).id;
}

function framed(id, bytes) {
  const header = Buffer.alloc(5);
  header.writeInt32BE(id, 1);
  return { value: Buffer.concat([header, Buffer.from(bytes)]) };
}

const SALE = {
  type: 'record',
  name: 'Sale',
  fields: [
    { name: 'id', type: 'long' },
    { name: 'at', type: { type: 'long', logicalType: 'timestamp-micros' } },
    { name: 'price', type: { type: 'bytes', logicalType: 'decimal', precision: 9, scale: 2 } },
    { name: 'note', type: ['null', 'string'] },
  ],
};

describeOnKafka('values', () => {
  const control = freshControl();
  const withRegistry = (url = REGISTRY) => connection(`brokers: ['${KAFKA}']\nschemaRegistry: { url: '${url}' }`);

  test('CloudEvents read the same in binary and structured mode, and are written structured', async () => {
    const { topic, send } = await theirTopic();
    const attributes = { specversion: '1.0', source: '/till', type: 'sale', time: '2026-03-02T09:00:00Z' };
    const headers = Object.fromEntries(
      Object.entries({ ...attributes, id: 'b' }).map(([name, value]) => [`ce_${name}`, value]),
    );
    await send(
      { value: JSON.stringify({ ...attributes, id: 'a', data: { n: 1 } }) },
      { value: '{"n":2}', headers: { ...headers, 'content-type': 'application/json' } },
    );
    const worker = await startWorker(control);
    await worker.apply(
      `${connection()}${readingApp(topic, 'time: time, id: id,')}---\n${writingApp(topic, 'format: cloudevents')}`,
    );
    await worker.send('ours', [{ id: 'c', n: 3 }]);
    await worker.caughtUp('out', 'in');
    expect(await worker.rows('in')).toMatchObject([
      { ...attributes, _id: 'a', 'data.n': 1 },
      { ...attributes, _id: 'b', 'data.n': 2 },
      { specversion: '1.0', type: topic, _id: 'c', 'data.n': 3 },
    ]);
  });

  describe.skipIf(!REGISTRY)('through a schema registry', () => {
    test('Avro and JSON Schema values are read, and one with an unknown schema or a broken body is rejected', async () => {
      const { topic, send } = await theirTopic();
      const schema = { ...SALE, fields: [...SALE.fields, { name: 'size', type: ['int', 'double'] }] };
      const avroId = await register(`${topic}-value`, 'AVRO', schema);
      const jsonId = await register(`${topic}-json`, 'JSON', {
        $schema: 'http://json-schema.org/draft-07/schema#',
        type: 'object',
      });
      const rest = { at: 1772442000123456, price: Buffer.from([0xfb, 0x2e]), note: 'é', size: { double: 1.5 } };
      const afterId = avro.Type.forSchema({ ...schema, fields: schema.fields.slice(1) }).toBuffer(rest);
      // 2^53 + 1, which no JavaScript number holds.
      const id = Buffer.from([0x82, 0x80, 0x80, 0x80, 0x80, 0x80, 0x80, 0x20]);
      await send(
        framed(avroId, Buffer.concat([id, afterId])),
        framed(jsonId, '{"id":2,"at":"2026-03-03"}'),
        framed(987_654, 'x'),
        framed(avroId, [2]),
      );

      const worker = await startWorker(control);
      await worker.apply(withRegistry() + readingApp(topic, 'time: at,'));
      await worker.caughtUp('in');
      expect(await worker.rows('in')).toMatchObject([
        { id: '9007199254740993', _time: '2026-03-02T09:00:00.123Z', price: -12.34, note: 'é', size: 1.5 },
        { id: 2 },
      ]);
      expect((await worker.calls.rejectedEvents('in', 5)).map(({ reason }) => reason).sort()).toEqual([
        'The schema registry has no schema 987654.',
        expect.stringContaining('does not fit Avro schema'),
      ]);
    });

    test.each([
      ['AVRO', SALE],
      [
        'JSON',
        {
          $schema: 'http://json-schema.org/draft-07/schema#',
          type: 'object',
          additionalProperties: false,
          properties: { id: {}, at: {}, price: { type: 'number' } },
        },
      ],
    ])(
      'records are written with the subject’s %s schema, and one that does not fit is listed',
      async (type, schema) => {
        const { topic } = await theirTopic();
        await register(`${topic}-value`, type, schema);
        const worker = await startWorker(control);
        await worker.apply(`${withRegistry()}${readingApp(topic)}---\n${writingApp(topic, 'format: registry')}`);
        const sale = { id: 1, at: '2026-03-02T09:00:00.123Z', price: -12.34 };
        await worker.send('ours', [
          { ...sale, extra: true },
          { ...sale, id: 2, price: 'ask' },
        ]);
        await worker.caughtUp('out', 'in');
        const rows = await worker.rows('in');
        expect(rows).toMatchObject([sale]);
        expect(rows[0]).not.toHaveProperty('extra');
        expect(await worker.calls.rejectedEvents('out', 5)).toMatchObject([
          { reason: expect.stringContaining('does not fit the schema') },
        ]);
      },
    );

    test('while the registry cannot be reached, records wait and none is rejected', async () => {
      const { topic, send } = await theirTopic();
      await send(
        framed(
          await register(`${topic}-value`, 'AVRO', { type: 'record', name: 'N', fields: [{ name: 'n', type: 'int' }] }),
          [2],
        ),
      );
      const worker = await startWorker(control);
      await worker.apply(withRegistry(`${new URL(REGISTRY).origin}/wrong`) + readingApp(topic));
      await expect
        .poll(() => worker.calls.appStatus('in'))
        .toMatchObject({ received: 0, error: expect.stringContaining('The schema registry is not available') });
      await worker.apply(withRegistry());
      await worker.caughtUp('in');
      expect(await worker.rows('in')).toMatchObject([{ n: 1 }]);
    });
  });
});
