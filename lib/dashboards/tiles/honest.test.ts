import { expect, test } from 'vitest';
import { NOW, planOf, viewOf } from '@/lib/dashboards/testing/boards';
import { RECORDS, VALUE } from '@/lib/dashboards/tiles/scope';
import { HOUR } from '@/lib/time/units';

const one = (value, records = 1) => ({ rows: [{ [VALUE]: value, [RECORDS]: records }] });
const bucket = (time, value, records = 1) => ({ _time: `2026-03-${time}:00Z`, [VALUE]: value, [RECORDS]: records });

test('an empty period is zero only once the app has caught up', () => {
  const results = { value: one(0, 0), trend: { rows: [bucket('09T13:00', 4), bucket('09T13:30', 0, 0)] } };
  const read = (behind) => planOf({ type: 'kpi', measure: 'COUNT(*)' }).read(results, NOW, behind).reading;
  expect(read(false)).toMatchObject({ value: 0, trend: { series: [{ values: [4, 0] }] } });
  expect(read(true)).toMatchObject({ value: null, trend: { series: [{ values: [4, null] }] } });
});

test('the rest and the whole are measured over their records', () => {
  const plan = planOf({ type: 'breakdown', measure: 'AVG(net)', by: 'shop', rows: 1 });
  const top = { rows: [{ shop: 'Web', [VALUE]: 9 }], truncated: true };
  expect(plan.followUps({ top }).other).toMatchObject({
    where: "(`shop` IN ('Web')) IS NOT TRUE",
    measures: { [VALUE]: 'AVG(net)' },
  });
  expect(plan.read({ top, other: one(2), total: one(3) }, NOW).reading).toMatchObject({
    other: { value: 2 },
    total: 3,
  });
});

test('averages are not stacked', () => {
  const stacked = (measure) => planOf({ type: 'timeseries', measure, split: 'shop' }).read({}, NOW).reading.stacked;
  expect(['SUM(net) / 100', 'AVG(net)', 'COUNT(DISTINCT buyer)'].map(stacked)).toEqual([true, false, false]);
});

test('an earlier period is cut at equal elapsed time, and drawn at the same time of day', () => {
  const plan = planOf({ type: 'timeseries', measure: 'SUM(net)' }, { ...viewOf(), compare: 'week' });
  expect(plan.queries.baseline).toMatchObject({ from: 'now-7d/d', to: 'now-7d' });
  const trend = { rows: [bucket('09T13:30', 5)] };
  const baseline = { rows: [bucket('02T13:00', 1), bucket('02T13:30', 2)] };
  expect(plan.read({ trend, baseline }, NOW).reading.series[1]).toMatchObject({ role: 'baseline', values: [2] });
});

test('a heat map leaves blank the hours that the range or the records do not reach', () => {
  const plan = planOf({ type: 'heatmap', measure: 'COUNT(*)' }, viewOf('today', NOW - 3 * HOUR));
  const [day, hour] = plan.queries.cells.by;
  const { hours, current } = plan.read({ cells: { rows: [{ [day]: 2, [hour]: 11, [VALUE]: 7 }] } }, NOW + 1).reading;
  expect([hours.slice(10, 16), current]).toEqual([[null, 7, 0, 0, 0, null], 14]);
});

test('a day’s thresholds judge where the day is heading', () => {
  const plan = planOf({
    type: 'kpi',
    measure: 'SUM(net)',
    target: { value: 100, per: 'day' },
    thresholds: { bad: 80 },
  });
  const standingAtNoon = (value) => plan.read({ value: one(value) }, NOW - 2 * HOUR).reading.standing;
  expect([45, 30].map(standingAtNoon)).toEqual(['good', 'bad']);
});

test('a histogram keeps a far outlier in a bar of its own', () => {
  const spread = { rows: [{ min: 1, low: 1, high: 3, max: 9000 }] };
  const results = { spread, bins: { rows: [{ bin: 1, [VALUE]: 99 }] }, outliers: { rows: [{ below: 0, above: 1 }] } };
  const { bins } = planOf({ type: 'histogram', field: 'net' }).read(results, NOW).reading;
  expect(bins.map(Object.values)).toEqual([
    [1, 2, 99],
    [2, 3, 0],
    [3, 4, 0],
    [4, null, 1],
  ]);
});

test('ties on a leaderboard share a place', () => {
  const ranking = (values) => ({ rows: Object.entries(values).map(([name, value]) => ({ name, [VALUE]: value })) });
  const plan = planOf({ type: 'leaderboard', measure: 'SUM(net)', by: 'name', since: '1h' });
  const { entries } = plan.read({ top: ranking({ b: 9, c: 9, a: 5 }), earlier: ranking({ a: 5, b: 1 }) }, NOW).reading;
  expect(entries.map(({ rank, gap, gained }) => [rank, gap, gained])).toEqual([
    [1, 0, 1],
    [1, 0, 'new'],
    [3, 4, -2],
  ]);
});
