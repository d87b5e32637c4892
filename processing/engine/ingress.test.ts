import { expect, test } from 'vitest';
import { ARRIVAL, at, drive } from './testing/drive';

const ingress = (settings) =>
  drive(`ingress:\n  topic: in\n  egresses: [{ dataset: rows }]\n${settings.replace(/^/gm, '  ')}`);

test('each event is counted as exactly one of processed, filtered, duplicate and rejected', () => {
  const app = ingress(`selector: type <> 'noise'\ntime: at\nid: id\ntransformer: { set: { net: gross / 2 } }`);
  const sale = { type: 'sale', at: 1772445600, gross: 10 };
  app.feed([
    [
      { ...sale, id: 1 },
      { ...sale, id: '1', gross: 'a repeat is dropped before it can fail' },
      { ...sale, id: 2, type: 'noise' },
      { ...sale, id: 3, type: null },
      { ...sale, id: 4, gross: 'ask' },
      { ...sale, id: 5, at: null },
      '{"id": 6',
      '[7]',
    ],
  ]);
  expect(app.progress().counts).toEqual({ received: 8, processed: 1, filtered: 2, duplicate: 1, rejected: 4 });
  expect(app.rejected.map(({ offset, reason }) => [offset, reason])).toEqual([
    [4, 'gross is “ask”, which is not a number.'],
    [5, 'The event has no time: at is missing.'],
    [6, expect.stringContaining('This is not JSON')],
    [7, 'An event is a JSON object, in { }.'],
  ]);
  expect(app.rejected[2].event).toBe('{"id": 6');
});

test('an event with no time setting is dated by its arrival, and one with no id is never a duplicate', () => {
  const app = ingress('id: id');
  app.feed([[{}, {}, { id: '' }, { id: '' }]]);
  expect(app.rows().map(({ _time }) => +_time)).toEqual([ARRIVAL, ARRIVAL, ARRIVAL, ARRIVAL]);
});

test('a rejected event leaves no id, state or output, even when it fails at its last operation', () => {
  const app = drive(`
ingress: { topic: in, time: at, id: id, egresses: [{ dataset: rows }, { topic: out }] }
contexts:
  - name: all
    operations:
      - { name: a, window: 1h, fields: { who: COUNT(DISTINCT who), mid: MEDIAN(n) }, egresses: [{ dataset: hours }] }
      - { name: b, fields: { twice: LAST(v) * 2 }, egresses: [{ dataset: last }, { topic: out }] }`);
  app.send('09:00:00', { id: 1, who: 'ann', n: 1, v: 'many' });
  expect(app.rejected).toMatchObject([{ reason: 'LAST(v) is “many”, which is not a number.' }]);
  expect([app.stateKeys(), app.rows(), app.rows('hours'), app.takeOutput()]).toEqual([[], [], [], []]);
  expect(app.progress().clock.time).toBeNull();

  app.send('09:00:00', { id: 1, who: 'ann', n: 5, v: 4 });
  expect(app.rows('hours')).toMatchObject([{ who: 1, mid: 5, _events: 1 }]);
  expect(app.rows('last')).toMatchObject([{ twice: 8 }]);
});

test('own fields with reserved names are kept, and can give the time and id', () => {
  const app = ingress('time: _time\nid: _id\ntransformer: { set: { from: _topic, key: _key } }');
  app.feed([[{ _id: 'x', _time: at('09:00:00'), __time: 'older', _topic: 'mine' }]]);
  expect(app.rows()).toEqual([
    {
      _id: 'x',
      _time: at('09:00:00'),
      __id: 'x',
      __time: '2026-03-02T09:00:00.000Z',
      ___time: 'older',
      __topic: 'mine',
      from: 'in',
      key: null,
    },
  ]);
});

test('a selector can read the event time that the next step will give', () => {
  const app = ingress(`selector: HOUR(_time) >= 9\ntime: at`);
  app.send('08:59:59');
  app.send('09:00:00');
  expect(app.rows()).toMatchObject([{ _time: at('09:00:00') }]);
});

test('whole numbers past 2^53 keep their digits, wherever they stand', () => {
  const app = ingress('');
  app.feed([
    [
      '{"a": 9007199254740993, "b": [-12345678901234567890], "c": 9007199254740991, "d": "x:1234567890123456789", "e": 1e999}',
    ],
  ]);
  expect(app.rows()).toMatchObject([
    {
      a: '9007199254740993',
      b: ['-12345678901234567890'],
      c: 9007199254740991,
      d: 'x:1234567890123456789',
      e: '1e999',
    },
  ]);
});

test('an event nested too deeply is rejected', () => {
  const app = ingress('');
  app.feed([[`${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`]]);
  expect(app.rejected).toMatchObject([{ reason: 'An event nests at most 200 deep.' }]);
});

test('an event that would unnest into too much is rejected, and so is one that a library chokes on', () => {
  const app = ingress(`transformer: { unnest: items, set: { when: "TO_TIMESTAMP(day, 'ww yyyy-MM-dd')" } }`);
  app.feed([
    [
      { items: Array(5000).fill(1), text: 'x'.repeat(200_000) },
      { items: [1], day: '01 2026-01-01' },
    ],
  ]);
  expect(app.rejected.map(({ reason }) => reason)).toEqual([
    expect.stringContaining('more than 16 MB'),
    expect.stringContaining('could not be worked out'),
  ]);
});

test('unnest makes one event of each element, and none of an empty or missing list', () => {
  const app = ingress(
    'id: id\ntransformer: { unnest: order.items, set: { total: order.items.qty * 2 }, keep: [order.items.sku, total] }',
  );
  app.feed([
    [
      {
        id: 'a',
        order: {
          items: [
            { sku: 'A', qty: 1 },
            { sku: 'B', qty: 2 },
          ],
        },
      },
      { order: { items: [] } },
      {},
      { order: { items: 3 } },
    ],
  ]);
  expect(app.rows().map(({ _time, ...row }) => ({ ...row, dated: +_time === ARRIVAL }))).toEqual([
    { _id: 'a#1', order: { items: { sku: 'A' } }, total: 2, dated: true },
    { _id: 'a#2', order: { items: { sku: 'B' } }, total: 4, dated: true },
  ]);
  expect(app.progress().drops).toEqual({ 'ingress: empty list': 2 });
  expect(app.rejected).toMatchObject([{ reason: 'order.items is “3”, which is not a list.' }]);
});

test.each([
  [{ buyer: { email: 'a@b' } }],
  [{ 'buyer.email': 'a@b' }],
  [{ buyer: { email: 'a@b' }, 'buyer.email': 'a@b' }],
])('hashing a field leaves no clear copy in %j', (event) => {
  const app = ingress('transformer: { set: { buyer.email: HASH(buyer.email) } }');
  app.feed([[event]]);
  expect(JSON.stringify(app.rows())).toContain('"hash(a@b)"');
  expect(JSON.stringify(app.rows())).not.toContain('"a@b"');
});

test('drop removes nested fields, flat keys and fields of list elements', () => {
  const app = ingress('transformer: { drop: [card, buyer.email, payments.iban] }');
  app.feed([
    [
      {
        card: { number: 1 },
        'card.cvc': 2,
        cardinal: 3,
        buyer: { email: 4, 'email.domain': 5, town: 6 },
        payments: [{ iban: 7, sum: 8 }],
      },
    ],
  ]);
  expect(app.rows()).toEqual([
    { _id: '~0.0', _time: new Date(ARRIVAL), cardinal: 3, buyer: { town: 6 }, payments: [{ sum: 8 }] },
  ]);
});

test('one egress’s transformer changes nothing for the others, and __proto__ is just a field', () => {
  const app = drive(`
ingress:
  topic: in
  egresses:
    - { topic: out, transformer: { set: { buyer.name: MASK(buyer.name), __proto__.x: 1, made: constructor } } }
    - dataset: rows`);
  app.feed([['{"buyer": {"name": "Ann"}}']]);
  expect(JSON.stringify(app.takeOutput())).toMatch(/"buyer":\{"name":"\*\*\*"\}.*"__proto__":\{"x":1\},"made":null/);
  expect(app.rows()).toMatchObject([{ buyer: { name: 'Ann' } }]);
  expect({}.x).toBeUndefined();
});
