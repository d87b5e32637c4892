import { expect, test } from 'vitest';
import { sheetOf } from '@/lib/dashboards/export';
import { answerTile } from '@/lib/dashboards/plan';
import { recordsTile } from '@/lib/dashboards/records';
import { boardOf, NOW, planOf, viewOf } from '@/lib/dashboards/testing/boards';
import { RECORDS, VALUE } from '@/lib/dashboards/tiles/scope';
import { MEDIAN, TOTAL } from '@/lib/dashboards/tiles/stays';
import { runQuery } from '@/lib/query/run';
import { DAY, HOUR } from '@/lib/time/units';

const END = Date.parse('2011-10-25T00:00:00Z');
const OLD = viewOf({ from: END - 7 * DAY, to: END });
const iso = (time) => new Date(time).toISOString();
const rows = (...found) => ({ rows: found });

test('open cases stay open in a sparkline, a baseline and the records', () => {
  const tile = { type: 'kpi', measure: 'COUNT(*)', open: true };
  expect(planOf(tile).queries).toMatchObject({
    value: { open: true },
    trend: { open: true },
    baseline: { open: true, to: 'now-1d' },
  });
  const behind = (each) => recordsTile(boardOf([each]).tiles[0], viewOf(), 0).open;
  expect([tile, { type: 'age' }, { type: 'candles', open: 'first' }].map(behind)).toEqual([true, true, undefined]);
});

test('a figure of finished cases says how many are still open', () => {
  const plan = planOf({ type: 'kpi', measure: 'AVG(_end - _time)', time: '_end' });
  expect(plan.queries.stillOpen).toEqual({
    dataset: 'sales',
    timeZone: 'Europe/London',
    to: 'now',
    open: true,
    measures: { [RECORDS]: 'COUNT(*)' },
  });
  expect(plan.read({ stillOpen: rows({ [RECORDS]: 12 }) }, NOW).stillOpen).toBe(12);
});

test('a move between stages is neither in nor out of the backlog', () => {
  const plan = planOf({ type: 'backlog', split: '_stage', order: ['new', 'checked'] }, OLD);
  const bucket = (value, more = {}) => ({ _time: iso(END - DAY), [VALUE]: value, [RECORDS]: value, ...more });
  const stages = rows({ _stage: 'checked' }, { _stage: 'new' });
  expect(plan.followUps({ stages }).moved).toMatchObject({ time: '_end', where: "(`_next` IN ('checked', 'new'))" });

  const points = rows(bucket(1, { _stage: 'checked' }), bucket(3, { _stage: 'new' }));
  const flows = { began: rows(bucket(9)), ended: rows(bucket(5)), moved: rows(bucket(3)) };
  const { reading } = plan.read({ trend: rows(bucket(4)), top: stages, points, ...flows }, NOW);
  expect(sheetOf({}, reading, 'UTC')).toMatchObject({
    headings: ['Time', 'new', 'checked', 'In', 'Out'],
    rows: [['2011-10-24T00:00:00Z', 3, 1, 6, 2]],
  });
});

test('a stage that has emptied by the end keeps its band', () => {
  const { top } = planOf({ type: 'backlog', split: '_stage' }, OLD).queries;
  expect([top.open, top.from, top.where]).toEqual([
    undefined,
    undefined,
    "_end IS NULL OR _end >= '2011-10-18T00:00:00.000Z'",
  ]);
});

test('ages are measured at the end of an old range, in bands that add up', () => {
  const plan = planOf({ type: 'age' }, OLD);
  expect(plan.queries.ages.measures[`over${DAY}`]).toContain("_time <= '2011-10-24T00:00:00.000Z'");
  expect(planOf({ type: 'age' }).queries.ages.measures[`over${DAY}`]).toContain('NOW()');

  const ages = [HOUR / 2, 5 * HOUR, 3 * DAY];
  const edges = Object.keys(plan.queries.ages.measures).filter((name) => name.startsWith('over'));
  const counts = Object.fromEntries(
    edges.map((name) => [name, ages.filter((age) => age >= Number(name.slice(4))).length]),
  );
  const { reading } = plan.read(
    { ages: rows({ [RECORDS]: 3, median: iso(END - 5 * HOUR), oldest: iso(END - 3 * DAY), ...counts }) },
    NOW,
  );
  expect(reading).toMatchObject({ medianMs: 5 * HOUR, oldestMs: 3 * DAY, moment: { time: END, live: false } });
  expect(reading.bands.filter(({ count }) => count > 0)).toEqual([
    { fromMs: HOUR / 4, toMs: HOUR, count: 1 },
    { fromMs: 4 * HOUR, toMs: 12 * HOUR, count: 1 },
    { fromMs: 2 * DAY, toMs: null, count: 1 },
  ]);
});

test('missed deadlines do not bury those that can still be met', () => {
  const due = (...hours) => rows(...hours.map((id) => ({ id, _time: iso(NOW - DAY), _due: iso(NOW + id * HOUR) })));
  const listed = (top) =>
    planOf({ type: 'deadlines', case: 'id', rows: 4 })
      .read({ top, earlier: due(-1, -2, -3, -4) }, NOW)
      .reading.cases.map(({ key }) => key);
  expect(listed(due(1, 2, 3, 4))).toEqual([-1, 1, 2, 3]);
  expect(listed(due(1))).toEqual([-3, -2, -1, 1]);
});

test('the share on time is unknown until a case finishes', () => {
  const read = (value) =>
    planOf({ type: 'ontime' }).read({ value: rows(value), open: rows({ [RECORDS]: 5, late: 2 }) }, NOW).reading;
  expect(read({ [RECORDS]: 8, late: 2 })).toMatchObject({ share: 0.75, open: 5, overdue: 2 });
  expect(read({ [RECORDS]: 0, late: 0 }).share).toBeNull();
});

const stay = (_stage, count, medianMs) => ({ _stage, [RECORDS]: count, [MEDIAN]: medianMs, [TOTAL]: count * medianMs });
const stays = rows(stay('new', 100, 3 * HOUR), stay('appeal', 1, 100 * HOUR));

test('a stage that nobody has left yet is listed, with no time', () => {
  const { reading } = planOf({ type: 'stages' }).read({ stays, open: rows({ _stage: 'held', [RECORDS]: 7 }) }, NOW);
  expect(reading).toMatchObject({
    slowest: 'appeal',
    stages: [{ label: 'appeal' }, { label: 'new' }, { label: 'held', medianMs: null, open: 7 }],
  });
});

test('the bottleneck is where most time goes, and a stage that is never left is an outcome', () => {
  const paths = rows({ ...stay('new', 99, HOUR), _next: 'done' }, { ...stay('new', 1, HOUR), _next: 'appeal' });
  const { reading } = planOf({ type: 'process', case: 'id' }).read({ stays, paths, left: stays }, NOW);
  expect(reading.bottleneck).toEqual({ label: 'new', share: 0.75 });
  expect(reading.stages.filter(({ isEnd }) => isEnd)).toMatchObject([{ label: 'done', reached: 99 }]);
});

test('choosing a path narrows the map’s list of cases, and not the map', () => {
  const filters = [
    { field: '_stage', values: ['new'] },
    { field: '_next', values: ['done'] },
  ];
  const [whole, chosen] = [[], filters].map(
    (filters) => planOf({ type: 'process', case: 'id' }, { ...viewOf(), filters }).queries,
  );
  expect(chosen).toMatchObject(whole);
  expect(whole.top).toBeUndefined();
  expect(chosen.top.where).toContain("(`_stage` IN ('new')) AND (`_next` IN ('done'))");
});

test('a tile on records with no deadlines says how to give them one', async () => {
  const source = { fields: [{ name: 'net', types: ['number'] }], groups: async () => ({ rows: [], estimates: [] }) };
  const plan = planOf({ type: 'ontime' });
  const { caveats } = plan.read(await answerTile(plan, (query) => runQuery(query, source, 'UTC', NOW)), NOW);
  expect(caveats.filter((caveat) => /deadlines|_due|_overdue/.test(caveat))).toEqual([
    expect.stringContaining('a due or a timeout'),
  ]);
});
