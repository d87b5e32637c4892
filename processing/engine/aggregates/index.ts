import type { AggregateProgram } from '@/lib/apps/program';
import { finite } from '@/lib/expressions/convert';
import { restore, store, type StoredValue } from '../stored-value';
import type { Aggregator } from './aggregator';
import { extreme } from './extremes';
import { percentile } from './percentiles';

/** JSON has no infinity, so a total that overflows is marked, and gives NULL from then on. */
type Total = number | 'overflow';

const plus = (a: Total, b: Total): Total =>
  a === 'overflow' || b === 'overflow' ? 'overflow' : (finite(a + b) ?? 'overflow');

const count: Aggregator<number> = {
  add: (state) => (state ?? 0) + 1,
  merge: (a, b) => a + b,
  result: (state) => state,
  empty: 0,
};

const sum: Aggregator<Total> = {
  add: (state, value) => plus(state ?? 0, value as number),
  merge: plus,
  result: (state) => (state === 'overflow' ? null : state),
};

const average: Aggregator<[count: number, total: Total]> = {
  add: (state, value) => [(state?.[0] ?? 0) + 1, plus(state?.[1] ?? 0, value as number)],
  merge: (a, b) => [a[0] + b[0], plus(a[1], b[1])],
  result: ([n, total]) => (total === 'overflow' ? null : total / n),
};

type Moments = [count: number, mean: number, squares: Total];

/** Squares are taken about the running mean, which stays accurate where large values lie close together. */
function spread(lessOne: 0 | 1, finish: (variance: number) => number): Aggregator<Moments> {
  function merge([n, mean, squares]: Moments, [m, otherMean, otherSquares]: Moments): Moments {
    const apart = otherMean - mean;
    return [n + m, mean + (apart * m) / (n + m), plus(plus(squares, otherSquares), (apart * apart * n * m) / (n + m))];
  }
  return {
    add: (state, value) => (state ? merge(state, [1, value as number, 0]) : [1, value as number, 0]),
    merge,
    result: ([n, , squares]) => (squares === 'overflow' || n === lessOne ? null : finish(squares / (n - lessOne))),
  };
}

type Dated = [time: number, value: StoredValue];

function byTime(replaces: (time: number, held: number) => boolean): Aggregator<Dated> {
  return {
    add: (state, value, { time }) => (!state || replaces(time, state[0]) ? [time, store(value)] : state),
    merge: (a, b) => (replaces(b[0], a[0]) ? b : a),
    result: (state) => restore(state[1]),
  };
}

type Marks = [started: number | null, ended: number | null];

const earlier = (a: number | null, b: number | null): number | null => (a === null || (b !== null && b < a) ? b : a);

const duration: Aggregator<Marks> = {
  add: (state, flags, { time }) =>
    duration.merge(state ?? [null, null], [flags === 2 ? null : time, flags === 1 ? null : time]),
  merge: (a, b) => [earlier(a[0], b[0]), earlier(a[1], b[1])],
  result: ([started, ended]) => (started === null || ended === null ? null : ended - started),
};

const distinct: Aggregator<number> = {
  ...count,
  add: (state, value, intake) => (state ?? 0) + Number(intake.members().add(value as string, state ?? 0)),
};

export const aggregators: Record<AggregateProgram['name'], Aggregator> = {
  COUNT: count,
  COUNT_DISTINCT: distinct,
  SUM: sum,
  AVG: average,
  MIN: extreme(true),
  MAX: extreme(false),
  FIRST: byTime((time, held) => time < held),
  LAST: byTime((time, held) => time >= held),
  LATEST: byTime(() => true),
  VAR_POP: spread(0, Number),
  VAR_SAMP: spread(1, Number),
  STDDEV_POP: spread(0, Math.sqrt),
  STDDEV_SAMP: spread(1, Math.sqrt),
  MEDIAN: percentile,
  PERCENTILE: percentile,
  DURATION: duration,
};
