import { beforeAll, describe, expect, test } from 'vitest';
import { limits } from '@/lib/limits';
import { NOW, fill } from './stores';

export function answersExactly(storeOf) {
  describe('large results', () => {
    const count = 70_000;
    let ask;
    beforeAll(async () => {
      ask = await fill(
        storeOf(),
        Array.from({ length: count }, (_, n) => ({
          n,
          key: `k${n}`,
          tenth: n % 10,
          few: n % 1000,
          due: new Date(NOW + n * 1000),
        })),
      );
    });

    test('every group is there, past 65,535', async () => {
      const { rows } = await ask({ by: ['key', 'tenth'], measures: { n: 'SUM(n)' }, limit: limits.queryRowsMax });
      expect([rows.length, rows.reduce((sum, { n }) => sum + n, 0)]).toEqual([count, (count * (count - 1)) / 2]);
    });

    test('every time bucket is there, however far into the future', async () => {
      const { rows } = await ask({ time: 'due', from: 'now', every: '1s', limit: limits.queryRowsMax });
      expect(rows).toHaveLength(count);
    });

    test('every record is there and counted, past 10,000', async () => {
      const { rows } = await ask({ fields: ['n'], orderBy: 'n DESC', where: 'n < 12000', limit: limits.queryRowsMax });
      expect([rows.length, rows.every(({ n }, index) => n === 11_999 - index)]).toEqual([12_000, true]);
      expect((await ask({ measures: { n: 'COUNT(*)' } })).rows).toEqual([{ n: count }]);
    });

    test('a long list or chain of conditions is answered', async () => {
      const numbers = Array.from({ length: 1500 }, (_, index) => index * 2);
      for (const where of [`n IN (${numbers})`, `n + 0 IN (${numbers})`, numbers.map((n) => `n=${n}`).join(' OR ')]) {
        expect((await ask({ where, to: NOW + 3000, measures: { n: 'COUNT(*)' } })).rows).toEqual([{ n: 1500 }]);
      }
    });

    test('distinct counts and percentiles are exact over few values, and else exact or marked', async () => {
      const measures = {
        few: 'COUNT(DISTINCT few)',
        mid: 'MEDIAN(few)',
        keys: 'COUNT(DISTINCT key)',
        high: 'PERCENTILE(n, 0.9)',
      };
      const { rows, estimates = [] } = await ask({ measures });
      for (const [name, exact] of Object.entries({ few: 1000, mid: 499.5, keys: count, high: 0.9 * (count - 1) })) {
        expect(Math.abs(rows[0][name] / exact - 1), name).toBeLessThan(estimates.includes(name) ? 0.03 : 1e-12);
      }
      expect(estimates.filter((name) => name === 'few' || name === 'mid')).toEqual([]);
    });
  });

  describe('aggregates', () => {
    test('over no values a count is 0 and the rest are NULL, which ranks last', async () => {
      const ask = await fill(storeOf(), [{ k: 'a' }, { k: 'b' }, { k: 'c', v: -5 }, { k: 'd', v: -1 }]);
      const measures = { n: 'COUNT(v)', sum: 'SUM(v)', mid: 'MEDIAN(v)', sd: 'STDDEV_POP(v)', last: 'LAST(v)' };
      expect((await ask({ where: "k = 'a'", measures })).rows).toEqual([
        { n: 0, sum: null, mid: null, sd: null, last: null },
      ]);
      const top = await ask({ by: ['k'], measures: { v: 'SUM(v)' }, orderBy: 'v DESC', limit: 1 });
      expect(top.rows).toEqual([{ k: 'd', v: -1 }]);
    });

    test('a spread stays accurate where large values lie close together', async () => {
      const ask = await fill(
        storeOf(),
        [1, 2, 3].map((step) => ({ v: 1e12 + step })),
      );
      expect((await ask({ measures: { v: 'VAR_SAMP(v)' } })).rows).toEqual([{ v: 1 }]);
    });

    test('what overflows is NULL, and spoils no other group', async () => {
      const ask = await fill(storeOf(), [
        { k: 'a', v: 1.5e308 },
        { k: 'a', v: 1e308 },
        { k: 'b', v: 2 },
      ]);
      const measures = { sum: 'SUM(v)', spread: 'VAR_POP(v)', squares: 'COUNT(v * v)', time: 'MAX(_time + v)' };
      expect((await ask({ by: ['k'], measures, orderBy: 'sum DESC' })).rows).toEqual([
        { k: 'b', sum: 2, spread: 0, squares: 1, time: new Date(NOW + 4).toISOString() },
        { k: 'a', sum: null, spread: null, squares: 0, time: null },
      ]);
    });

    test('days, pairs of days and weeks follow the local clock', async () => {
      const start = Date.parse('2026-10-22T23:00:00Z');
      const ask = await fill(
        storeOf(),
        Array.from({ length: 97 }, (_, hour) => ({ _time: new Date(start + hour * 3_600_000) })),
      );
      const hours = async (every) =>
        (await ask({ every, timeZone: 'Europe/London', measures: { n: 'COUNT(*)' } })).rows.map(
          ({ _time, n }) => `${_time.slice(5, 13)} ${n}`,
        );
      expect(await hours('1d')).toEqual(['10-22T23 24', '10-23T23 24', '10-24T23 25', '10-26T00 24']);
      expect(await hours('2d')).toEqual(['10-21T23 24', '10-23T23 49', '10-26T00 24']);
      expect(await hours('7d')).toEqual(['10-18T23 73', '10-26T00 24']);
    });
  });
}
