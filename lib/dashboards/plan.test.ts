import { describe, expect, test } from 'vitest';
import { NOW, planOf, viewOf } from '@/lib/dashboards/testing/boards';
import { RECORDS, VALUE } from '@/lib/dashboards/tiles/scope';
import { DAY, HOUR } from '@/lib/time/units';

const one = (value) => ({ rows: [{ [VALUE]: value }] });
const bucket = (time, value, more = {}) => ({
  _time: `2026-03-09T${time}:00.000Z`,
  [VALUE]: value,
  [RECORDS]: 1,
  ...more,
});

describe('a KPI', () => {
  const revenue = { type: 'kpi', measure: 'SUM(net)', compare: 'week' };

  test('is compared with a named baseline at equal elapsed time', () => {
    const plan = planOf(revenue);
    expect(plan.queries.value).toMatchObject({ dataset: 'sales', from: 'now/d', to: 'now' });
    expect(plan.queries.baseline).toMatchObject({ from: 'now-7d/d', to: 'now-7d' });
    expect(plan.read({ value: one(104), baseline: one(100) }, NOW).reading).toMatchObject({
      value: 104,
      baseline: { label: 'last Mon by 14:00', value: 100 },
    });
  });

  test('is not compared with a period that the records only partly cover', () => {
    const plan = planOf(revenue, viewOf('today', NOW - 7 * DAY - HOUR));
    expect(plan.read({ value: one(104), baseline: one(3) }, NOW).reading.baseline.value).toBeNull();
  });

  test('over no records is zero for a sum, and unknown for an average or a misspelt field', () => {
    const valueOf = (measure, result) => planOf({ type: 'kpi', measure }).read({ value: result }, NOW).reading.value;
    expect(valueOf('SUM(net)', one(null))).toBe(0);
    expect(valueOf('COUNT(*)', { rows: [] })).toBe(0);
    expect(valueOf('AVG(net)', one(null))).toBeNull();
    expect(valueOf('SUM(nett)', { ...one(null), warnings: ['No record has nett.'] })).toBeNull();
  });

  test('that opts out of the time range has no bounds, baseline or trend', () => {
    const { queries } = planOf({ ...revenue, range: 'all' });
    expect(Object.keys(queries)).toEqual(['value']);
    expect(queries.value).not.toHaveProperty('from');
  });

  test('with a daily target takes its pace from the baseline’s rhythm, or else from the clock', () => {
    const plan = planOf({ ...revenue, target: { value: 1000, per: 'day' } }, viewOf('30d'));
    expect(plan.queries.value.from).toBe('now/d');
    expect(plan.queries.wholeBaseline).toMatchObject({ from: 'now-7d/d', to: 'now-7d/d+1d' });

    const paceOf = (results, now = NOW) => plan.read(results, now).reading.pace;
    expect(paceOf({ value: one(235), baseline: one(200), wholeBaseline: one(800) })).toEqual({
      expected: 0.25,
      projected: 0.94,
    });
    expect(paceOf({ value: one(235) }, NOW - 2 * HOUR)).toEqual({ expected: 0.5, projected: 0.47 });
    expect(paceOf({ value: one(235) }, NOW - 13.5 * HOUR).projected).toBeNull();
  });
});

describe('a time series', () => {
  const series = { type: 'timeseries', measure: 'SUM(net)' };
  const day = { from: NOW - 14 * HOUR, to: NOW + 10 * HOUR };

  test('stops at the present, with its last bucket unfinished', () => {
    const trend = { rows: [bucket('13:45', 5), bucket('14:00', 1), bucket('14:15', 0)] };
    const plan = planOf(series, viewOf(day));
    expect(plan.read({ trend }, NOW).reading).toMatchObject({ series: [{ values: [5, 1] }], unfinished: true });
    expect(plan.read({ trend }, NOW + DAY).reading).toMatchObject({
      series: [{ values: [5, 1, 0] }],
      unfinished: false,
    });
  });

  test('never uses a bucket smaller than its own, or too small for the range', () => {
    const everyFor = (range) => planOf({ ...series, every: '1h' }, viewOf(range)).queries.trend.every;
    expect(['15m', '30d'].map(everyFor)).toEqual(['1h', '1d']);
  });

  test.each([
    ['SUM(net)', 0],
    ['AVG(net)', null],
  ])('split by a field fills an empty bucket of %s with %s', (measure, missing) => {
    const results = {
      trend: { rows: [bucket('13:30', 9), bucket('14:00', 2)] },
      top: { rows: [{ shop: 'Web' }, { shop: 'App' }], truncated: true },
      points: {
        rows: [
          bucket('13:30', 6, { shop: 'Web' }),
          bucket('13:30', 3, { shop: 'App' }),
          bucket('14:00', 2, { shop: 'Web' }),
        ],
      },
    };
    const { reading, caveats } = planOf({ ...series, measure, split: 'shop' }).read(results, NOW);
    expect(reading.series).toMatchObject([
      { name: 'App', values: [3, missing] },
      { name: 'Web', values: [6, 2] },
    ]);
    expect([reading.more, caveats]).toEqual([true, []]);
  });
});

test('a breakdown in a fixed order keeps its empty stages, and says when it hides others', () => {
  const plan = planOf({ type: 'breakdown', measure: 'COUNT(*)', by: 'stage', order: ['new', 'paid'] });
  const top = {
    rows: [
      { stage: 'paid', [VALUE]: 7 },
      { stage: null, [VALUE]: 1 },
    ],
  };
  expect(plan.read({ top }, NOW).reading).toMatchObject({
    rows: [
      { label: 'new', value: 0 },
      { label: 'paid', value: 7 },
    ],
    more: true,
  });
});

test('a table lists the latest records, or groups them once it has a measure', () => {
  const queryOf = (columns) => planOf({ type: 'table', columns }).queries.top;
  expect(queryOf([{ field: 'shop' }])).toMatchObject({ fields: ['shop'], orderBy: '`_time` DESC' });
  expect(queryOf([{ field: 'shop', sort: 'ascending' }, { measure: 'SUM(net)' }])).toMatchObject({
    by: ['shop'],
    measures: { [`${VALUE}_1`]: 'SUM(net)' },
    orderBy: '`shop` ASC',
  });
});

test('whatever a reply admits is shown, once', () => {
  const flagged = { ...one(1), truncated: true, estimates: [VALUE], leftOut: { net: 3 }, warnings: ['Careful.'] };
  expect(
    planOf({ type: 'kpi', measure: 'MEDIAN(net)' }).read({ value: flagged, baseline: flagged }, NOW).caveats,
  ).toEqual([
    'Cut short: there are more rows than a tile can hold.',
    'These figures are estimates.',
    'Careful.',
    'Left out 3 values of net that are not numbers.',
  ]);
});

test('a field may be written with or without quotes', () => {
  const top = { rows: [{ 'Unit Price': 4, [VALUE]: 7 }] };
  for (const by of ['Unit Price', '`Unit Price`']) {
    const { reading } = planOf({ type: 'breakdown', measure: 'COUNT(*)', by }).read({ top }, NOW);
    expect(reading.rows).toEqual([{ key: 4, label: '4', value: 7 }]);
  }
});
