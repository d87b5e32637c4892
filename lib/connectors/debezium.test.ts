import { expect, test } from 'vitest';
import { unwrapDebezium } from './debezium';

const source = { connector: 'postgresql', ts_ms: 1767225600123, db: 'shop', schema: 'sales', table: 'orders' };
const change = (op, before, after) => ({ op, before, after, source, ts_ms: 1767225609999 });
const about = { _table: 'sales.orders', _committed: '2026-01-01T00:00:00.123Z' };

test('each kind of change has the shape of our own, with a schema or without', () => {
  const [old, row] = [
    { id: 1, total: 5 },
    { id: 1, total: null, _table: 7 },
  ];
  const flat = { id: 1, total: null, __table: 7 };
  for (const wrap of [(payload) => payload, (payload) => ({ schema: { type: 'struct', fields: [] }, payload })]) {
    const changes = [
      change('r', null, row),
      change('c', null, row),
      change('u', old, row),
      change('d', old, null),
      change('t'),
    ];
    expect(changes.map((each) => unwrapDebezium(wrap(each)))).toEqual([
      { ...flat, _change: 'snapshot', ...about },
      { ...flat, _change: 'insert', ...about },
      { ...flat, _change: 'update', ...about },
      { ...old, _change: 'delete', ...about },
      { _change: 'truncate', ...about },
    ]);
  }
  expect(
    unwrapDebezium({ ...change('r', null, old), source: { db: 'shop', table: 'orders', ts_ms: 0 } }),
  ).toMatchObject({
    _table: 'shop.orders',
    _committed: '2026-01-01T00:00:09.999Z',
  });
});

test('what is no change gives nothing, and a delete of no row is rejected with its fix', () => {
  for (const other of [{ ts_ms: 1 }, { payload: null }, { status: 'BEGIN', id: '7' }, change('m'), { op: 'c' }])
    expect(unwrapDebezium(other)).toBeUndefined();
  expect(() => unwrapDebezium(change('d', null, null))).toThrow('REPLICA IDENTITY FULL');
});

test('decimals and times are decoded, and a value that Debezium does not have is left out', () => {
  const decimal = (scale) => ({ name: 'org.apache.kafka.connect.data.Decimal', parameters: { scale } });
  const named = (name) => ({ name: `io.debezium.${name}` });
  const cases = {
    price: [decimal('2'), 'MDk=', 123.45],
    refund: [decimal('3'), '+w==', -0.005],
    huge: [decimal('2'), 'f/////////8=', '92233720368547758.07'],
    round: [decimal('-2'), 'Bw==', 700],
    asText: [decimal('2'), 'not base64!', 'not base64!'],
    free: [{}, { scale: 1, value: 'AP8=' }, 25.5],
    prices: [{ items: decimal('1') }, ['Cg==', null], [1, null]],
    day: [named('time.Date'), -1, '1969-12-31'],
    at: [named('time.MicroTimestamp'), 1529507596945104, '2018-06-20T15:13:16.945'],
    nanos: [named('time.NanoTimestamp'), '1529507596945104123', '2018-06-20T15:13:16.945'],
    clock: [named('time.MicroTime'), 45296000000, '12:34:56.000'],
    zoned: [named('time.ZonedTimestamp'), '2018-06-20T13:13:16.945104Z', '2018-06-20T13:13:16.945104Z'],
    never: [named('time.Date'), null, null],
    details: [named('data.Json'), '{"a":[1]}', { a: [1] }],
    body: [{}, '__debezium_unavailable_value', undefined],
  };
  const column = (at) => Object.fromEntries(Object.entries(cases).map(([name, parts]) => [name, parts[at]]));
  const fields = Object.entries(column(0)).map(([field, schema]) => ({ field, ...schema }));
  const flat = unwrapDebezium({
    schema: { fields: [{ field: 'after', fields }] },
    payload: change('u', null, column(1)),
  });
  expect(flat).toEqual({ ...column(2), _change: 'update', ...about });
  expect(flat).not.toHaveProperty('body');
});
