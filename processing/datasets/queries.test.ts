import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { limits } from '@/lib/limits';
import { duckDbPlace, fill } from './testing/stores';

const at = (time) => new Date(`2026-10-26T${time}Z`);

let place, store, sales;

beforeAll(async () => {
  place = await duckDbPlace();
  store = await place.open();
  sales = await fill(store, [
    { _time: at('08:10'), region: 'north', net: 10, 'Unit Price': 2 },
    { _time: at('08:40'), region: 'south', net: '2.5' },
    { _time: at('10:05'), region: 'north', net: 'n/a' },
    { _time: at('10:30'), net: '007' },
  ]);
});

afterAll(async () => {
  await store.close();
  await place.clear();
});

const lines = ({ rows }) =>
  rows.map((row) =>
    Object.values(row)
      .map(String)
      .join(' ')
      .replace(/\S+T(\d\d:\d\d)\S+/g, '$1'),
  );

describe('what a reply says', () => {
  test('leftOut counts the values that a numeric measure could not use, in the rows shown', async () => {
    const measures = { sum: 'SUM(net)', mean: 'AVG(net)' };
    expect(await sales({ measures })).toEqual({ rows: [{ sum: 12.5, mean: 6.25 }], leftOut: { net: 2 } });
    expect((await sales({ measures, by: ['region'], limit: 1 })).leftOut).toEqual({ net: 1 });
    expect(await sales({ measures: { n: 'COUNT(net)' } })).toEqual({ rows: [{ n: 4 }] });
  });

  test('truncated is there only if rows were cut', async () => {
    const cut = async (query) => (await sales(query)).truncated;
    expect([await cut({ limit: 3 }), await cut({ limit: 4 })]).toEqual([true, undefined]);
    const ratio = { by: ['region'], measures: { r: 'SUM(net) / COUNT(*)' }, orderBy: 'r DESC' };
    expect([await cut({ ...ratio, limit: 2 }), await cut({ ...ratio, limit: 3 })]).toEqual([true, undefined]);
  });

  test('a name that no record has is NULL, with a warning', async () => {
    expect(await sales({ by: ['regoin'], measures: { n: 'COUNT(*)' } })).toEqual({
      rows: [{ regoin: null, n: 4 }],
      warnings: [expect.stringMatching(/^No record has a field “regoin”.*“region”/)],
    });
  });

  test('a name with spaces needs no quotes where only a name can stand', async () => {
    expect(lines(await sales({ by: ['Unit Price'], orderBy: 'Unit Price DESC' }))).toEqual(['2', 'null']);
  });
});

describe('fill', () => {
  const hourly = { every: '1h', fill: true, measures: { n: 'COUNT(*)', sum: 'SUM(net)', mean: 'AVG(net)' } };

  test('adds empty buckets between the first and the last', async () => {
    expect(lines(await sales(hourly))).toEqual(['08:00 2 12.5 6.25', '09:00 0 0 null', '10:00 2 null null']);
  });

  test('covers the range for each series, and up to now if the range is relative', async () => {
    const query = {
      ...hourly,
      measures: { n: 'COUNT(*)' },
      where: 'region IS NOT NULL',
      by: ['region'],
      from: 'now-2h',
    };
    expect(lines(await sales(query))).toEqual(['10:00 north 1', '11:00 north 0']);
    expect(lines(await sales({ ...query, by: [], where: 'FALSE' }))).toEqual(['10:00 0', '11:00 0']);
  });

  test('refuses to make more rows than can be held', async () => {
    await expect(sales({ ...hourly, every: '1s', from: '2020-01-01', to: '2026-01-01' })).rejects.toThrow(
      'Use a longer every',
    );
  });
});

describe('fields for which there was no room', () => {
  let wide;
  beforeAll(async () => {
    const full = Object.fromEntries(
      Array.from({ length: limits.datasetFieldsMax }, (_, index) => [`f${index}`, index]),
    );
    wide = await fill(store, [{ ...full, a: { b: 1 }, 'a.b': 2 }, { extra: 'x' }]);
  });

  test('show in records, whether all or some are asked for', async () => {
    const { rows } = await wide();
    expect(rows).toMatchObject([{ f999: 999, 'a.b': 1, 'a.b_': 2 }, { extra: 'x' }]);
    expect(rows[0]).not.toHaveProperty('_overflow');
    expect((await wide({ fields: ['f1', 'extra'] })).rows).toEqual([
      { f1: 1, extra: null },
      { f1: null, extra: 'x' },
    ]);
  });

  test('cannot be measured, as a warning says', async () => {
    const { rows, warnings } = await wide({ measures: { n: 'COUNT(extra)' } });
    expect([rows, warnings]).toEqual([[{ n: 0 }], [expect.stringContaining('had no room for some fields')]]);
  });
});

describe('a constant is compared with each value as an app would', () => {
  let mixed;
  beforeAll(async () => {
    const values = [1e-7, 1e21, 17, '17', 'tRuE', true, [1, 2], at('08:00'), 1_792_998_000, 20_240_517];
    mixed = await fill(
      store,
      values.map((v) => ({ v })),
    );
  });

  test.each([
    ['v = 17', [17, '17']],
    ["v = '17.0'", [17]],
    ["v = '1e+21'", [1e21]],
    ['v = TRUE', ['tRuE', true]],
    ["v = '[1,2]'", [[1, 2]]],
    ['v = 1793001600', ['2026-10-26T08:00:00.000Z']],
    ["v LIKE '1e-7'", [1e-7]],
    ["v > CAST('1970-06-01' AS TIMESTAMP)", ['2026-10-26T08:00:00.000Z', 1_792_998_000]],
  ])('%s', async (where, expected) => {
    expect((await mixed({ where })).rows.map(({ v }) => v)).toEqual(expected);
  });
});
