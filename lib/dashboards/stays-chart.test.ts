import { expect, test } from 'vitest';
import { staysChartOf } from '@/lib/dashboards/stays-chart';

const at = (time) => (time === null ? null : new Date(time).toISOString());
const stay = (_stage, from, to) => ({ operation: 'stays', row: { _stage, _time: at(from), _end: at(to) } });
const whole = (to, due) => ({ operation: 'decision', row: { _time: at(0), _end: at(to), _due: at(due) } });

test('a stage that a case returns to has one row', () => {
  const chart = staysChartOf([stay('new', 30, 50), stay('held', 10, 30), stay('new', 0, 10), whole(50, 40)], 9000);
  expect(chart).toMatchObject({ from: 0, to: 50, deadlines: [{ due: 40, lateMs: 10 }] });
  expect(chart.tracks[0].rows.map(({ label, stays }) => [label, stays.map(({ ms }) => ms)])).toEqual([
    ['new', [10, 20]],
    ['held', [20]],
  ]);
});

test('an open case reaches to its deadline or the present, unless that is long after', () => {
  const ends = [60, 150, 9000].map((now) => staysChartOf([stay('new', 0, null), whole(null, 100)], now).to);
  expect(ends).toEqual([100, 150, 120]);
});

test('a case with no stays and no deadline has no chart', () => {
  expect(staysChartOf([whole(50, null)], 60)).toBeUndefined();
});
