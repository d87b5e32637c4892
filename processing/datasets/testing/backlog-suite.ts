import fc from 'fast-check';
import { DateTime } from 'luxon';
import { beforeAll, describe, expect, test } from 'vitest';
import { HOUR } from '@/lib/time/units';
import { NOW, fill } from './stores';

const anyCase = fc.record({
  begins: fc.integer({ min: -400, max: 5 }),
  lasts: fc.option(fc.nat(100), { freq: 12 }),
  desk: fc.constantFrom('a', 7, '7', null),
  value: fc.option(fc.nat(99)),
});

/** On whole hours around a clock change, so that many begin or end just as a bucket does. */
const cases = fc.sample(anyCase, { seed: 3, numRuns: 120 }).map(({ begins, lasts, ...fields }) => ({
  ...fields,
  _time: new Date(NOW + begins * HOUR),
  _end: lasts === null ? null : new Date(NOW + (begins + lasts) * HOUR),
}));

const openAt = (moment) => cases.filter(({ _time, _end }) => _time < moment && (_end === null || _end >= moment));

export function answersBacklogs(storeOf) {
  describe('backlogs', () => {
    let ask;
    beforeAll(async () => void (ask = await fill(storeOf(), cases)));

    test('with no buckets, what is open at to or now counts, however long ago it began', async () => {
      const count = async (range) => (await ask({ open: true, measures: { n: 'COUNT(*)' }, ...range })).rows[0].n;
      expect(await count({ from: 'now-1h' })).toBe(openAt(NOW).length);
      expect(await count({ to: 'now-100h' })).toBe(openAt(NOW - 100 * HOUR).length);
      expect((await ask({ open: true })).rows).toHaveLength(openAt(NOW).length);
    });

    test.each([
      ['counts, sums and averages', {}],
      ['measures that do not add up', { most: 'MAX(value)' }],
    ])('%s are those of the cases open at each bucket’s end', async (_, more) => {
      const [from, to] = ['2026-10-05', '2026-10-28'].map((day) => DateTime.fromISO(day, { zone: 'Europe/London' }));
      const expected = [];
      for (let day = from; day < to; day = day.plus({ days: 1 })) {
        for (const desk of ['7', 'a', 'null']) {
          const open = openAt(+day.plus({ days: 1 })).filter((each) => String(each.desk) === desk);
          const values = open.flatMap(({ value }) => value ?? []);
          const total = values.length > 0 ? values.reduce((sum, value) => sum + value) : null;
          const most = more.most && { most: total === null ? null : Math.max(...values) };
          if (open.length > 0)
            expected.push({
              _time: day.toUTC().toISO(),
              desk,
              n: open.length,
              total,
              mean: total && expect.closeTo(total / values.length),
              ...most,
            });
        }
      }
      const measures = { n: 'COUNT(*)', total: 'SUM(value)', mean: 'AVG(value)', ...more };
      const { rows } = await ask({
        open: true,
        every: '1d',
        timeZone: 'Europe/London',
        from: '2026-10-05',
        to: '2026-10-28',
        by: ['desk'],
        measures,
      });
      const byPlace = (a, b) => `${a._time}${a.desk}`.localeCompare(`${b._time}${b.desk}`);
      expect(rows.map((row) => ({ ...row, desk: String(row.desk) })).sort(byPlace)).toEqual(expected.sort(byPlace));
    });

    test('buckets need a range', async () => {
      await expect(ask({ open: true, every: '1d', measures: { n: 'COUNT(*)' } })).rejects.toThrow(
        'With every, open needs from and to.',
      );
    });
  });
}
