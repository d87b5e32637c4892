import { expect, test } from 'vitest';
import { planQuery, queryIssues } from './plan';
import { movesWithTime, runQuery } from './run';

const fields = [
  { name: '_time', types: ['time'] },
  { name: 'region', types: ['text'] },
  { name: 'net', types: ['number'] },
];
const plan = (query) => planQuery({ dataset: 'sales', ...query }, { fields, timeZone: 'UTC', now: 0 });
const n = { n: 'COUNT(*)' };

test.each([
  [{ measures: { m: 'net' } }, 'measures', 'put it in an aggregate, such as SUM(net)'],
  [{ measures: { m: 'SUM(ROUND(net))' } }, 'measures', 'Set it as a field in the app’s transformer'],
  [{ measures: { m: 'SUM(MAX(net))' } }, 'measures', 'not inside each other'],
  [{ measures: { m: 'SUMM(net)' } }, 'measures', '“SUM”'],
  [{ measures: { m: 'PERCENTILE(net, 95)' } }, 'measures', 'a share from 0 to 1'],
  [{ measures: { region: 'COUNT(*)' }, by: ['region'] }, 'measures', 'both a measure and a by field'],
  [{ by: ['_time'], every: '1h' }, 'by', 'A name comes twice'],
  [{ by: ['BIN(net, 0)'] }, 'by', 'a width above zero'],
  [{ by: ['UPPER(region)'] }, 'by', 'transformer'],
  [{ every: 'hourly' }, 'every', 'not a size'],
  [{ timeZone: 'London' }, 'timeZone', 'not a time zone'],
  [{ from: 'yesterday' }, 'from', 'not a time'],
  [{ where: "_time > '17 May'" }, 'where', 'is not a time'],
  [{ where: 'region = net' }, 'where', 'only with a constant'],
  [{ where: 'tags[1] = 2' }, 'where', 'transformer'],
  [{ where: "'maybe'" }, 'where', 'not a condition'],
  [{ having: 'net > 1' }, 'having', 'For records, use where'],
  [{ measures: n, orderBy: 'nn' }, 'orderBy', '“n”'],
  [{ measures: n, fields: ['net'] }, 'fields', 'With measures, use by'],
])('%j is refused', (query, key, advice) => {
  expect(plan(query).issues).toEqual([{ key, message: expect.stringContaining(advice) }]);
});

test('every mistake is listed at once, with no dataset at hand', () => {
  const issues = queryIssues({ dataset: 'sales', every: 'x', where: 'a >', measures: { m: 'SUM(' } });
  expect(issues.map(({ key }) => key)).toEqual(['every', 'where', 'measures']);
});

test('an aggregate that several measures need is asked for once', () => {
  const { store } = plan({ measures: { a: 'SUM(net)', b: 'SUM(net) / COUNT(*)', ...n } }).groups;
  expect(store.aggregates.map(({ op }) => op)).toEqual(['sum', 'count']);
});

test('the store cuts the groups only where it can order them itself', () => {
  const limitFor = (query) => plan({ by: ['region'], measures: n, limit: 5, ...query }).groups.store.limit;
  expect(limitFor({ orderBy: 'n DESC' })).toBe(6);
  expect(Math.min(limitFor({ orderBy: '1 / n' }), limitFor({ having: 'n > 1' }))).toBeGreaterThan(100_000);
});

test('a measure is an estimate if it is made from one, and not because having reads one', async () => {
  const source = { fields, groups: async () => ({ rows: [[3, 6]], estimates: [0] }) };
  const measures = { regions: 'COUNT(DISTINCT region)', twice: 'regions * 2', ...n };
  const query = { dataset: 'sales', measures, having: 'COUNT(DISTINCT region) > 1' };
  expect((await runQuery(query, source, 'UTC', 0)).estimates).toEqual(['regions', 'twice']);
});

test('a query moves with time if it has a relative range or NOW()', () => {
  const queries = [{ from: 'now-1h' }, { where: '_time < NOW()' }, { from: '2026-01-01' }];
  expect(queries.map(movesWithTime)).toEqual([true, true, false]);
});
