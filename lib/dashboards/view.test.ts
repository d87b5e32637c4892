import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withFilter } from '@/lib/dashboards/exploration';
import { boardOf, NOW } from '@/lib/dashboards/testing/boards';
import { filterCondition, resolveView, unappliedFilters } from '@/lib/dashboards/view';
import { baselineOf, bucketOf } from '@/lib/dashboards/window';
import { parseExpression } from '@/lib/expressions/parse';
import { DAY, parseSpan } from '@/lib/time/units';

const board = boardOf([{ type: 'kpi', measure: 'COUNT(*)' }], { range: 'today', timeZone: 'Europe/London' });

function viewFor(search, from = null, to = null) {
  const datasets = [
    { name: 'sales', from, to, fields: [{ name: 'region' }, { name: 'a`b' }] },
    { name: 'unrelated', from: '2026-03-09T00:00:00Z', to: '2026-03-09T14:00:00Z' },
  ];
  return resolveView(board, new URLSearchParams(search), { datasets, timeZone: 'UTC', now: NOW });
}

const period = (from, to) => ({ from: Date.parse(from), to: Date.parse(to) });

test('last year’s file opens on its own days, unless the URL asks for others', () => {
  const file = ['2025-06-01T08:26:00Z', '2025-06-07T17:00:00Z'];
  expect(viewFor('', ...file)).toMatchObject({
    choice: 'all',
    range: period('2025-05-31T23:00Z', '2025-06-07T23:00Z'),
  });
  expect(viewFor('range=1h', ...file).range).toBe('1h');
});

test('a short file opens on its own hours', () => {
  expect(viewFor('', '2025-01-01T09:10:00Z', '2025-01-01T11:00:00Z').range).toEqual(
    period('2025-01-01T09:00Z', '2025-01-01T12:00Z'),
  );
});

test('a quiet night, or no records at all, keeps the usual range', () => {
  expect(viewFor('', '2026-01-01T00:00:00Z', '2026-03-08T22:00:00Z').range).toBe('today');
  expect(viewFor('').range).toBe('today');
});

test('chosen days are in the dashboard’s zone, and include the last', () => {
  expect(viewFor('from=2025-07-01&to=2025-07-01').range).toEqual(period('2025-06-30T23:00Z', '2025-07-01T23:00Z'));
});

test.each([
  ['range=constructor', 'is not a time range'],
  ['from=2025-07-01', '“to” must be a date'],
  ['from=soon&to=2025-07-01', '“from” must be a date'],
  ['from=2025-07-02&to=2025-07-01', 'ends before it begins'],
])('%s is refused', (search, reason) => {
  expect(() => viewFor(search)).toThrow(reason);
});

test('the day before a change of the clocks is a whole day too', () => {
  const shortDay = period('2025-03-30T00:00Z', '2025-03-30T23:00Z');
  expect(baselineOf(shortDay, 'previous', NOW, 'Europe/London')).toMatchObject({
    from: '2025-03-29T00:00:00.000Z',
    to: '2025-03-30T00:00:00.000Z',
  });
});

test('no range gives a chart so many points that it needs decimating', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 300 * 365 * DAY }), (length) => {
      expect(length / parseSpan(bucketOf({ from: 0, to: length })).ms).toBeLessThanOrEqual(100);
    }),
  );
});

test('a filter applies where its field exists, and a ranking can leave out its own', () => {
  const view = viewFor('f.region=North&f.region=null&f.region=7&f.region="8"&f.colour=red');
  expect(filterCondition(view, 'sales')).toBe("(`region` IN ('North', 7, '8') OR `region` IS NULL)");
  expect(filterCondition(view, 'sales', '`region`')).toBeUndefined();
  expect(unappliedFilters(view, 'sales')).toEqual(['colour']);
});

test('any text comes through the URL and into the condition as one value', () => {
  const awkward = fc.string({
    unit: fc.constantFrom("'", '"', '`', '\\', '--', ')', ' OR ', '\n', '1', 'e', 'null', '&'),
  });
  fc.assert(
    fc.property(awkward, (text) => {
      const view = viewFor(withFilter(new URLSearchParams(), { field: 'a`b', values: [text] }).toString());
      expect(parseExpression(filterCondition(view, 'sales'))).toMatchObject({
        name: 'IN',
        args: [{ name: 'a`b' }, { type: 'literal', value: text }],
      });
    }),
  );
});

test('a URL gives each tile its drill and page, and is refused where it makes no sense', () => {
  expect(viewFor('drill.2=North&drill.2=7&page.3=2&zone=Asia/Tokyo&compare=week')).toMatchObject({
    tiles: { 2: { drill: ['North', 7] }, 3: { page: 1 } },
    timeZone: 'Asia/Tokyo',
    compare: 'week',
  });
  expect(() => viewFor('zone=Mars')).toThrow('not a time zone');
  expect(() => viewFor('compare=toString')).toThrow('not a comparison');
  expect(() => viewFor('page.0=-1')).toThrow('not a page');
});
