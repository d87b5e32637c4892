import { lengthOf } from '@/lib/dashboards/window';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import { targetPeriods } from './calendar';
import type { Point } from './incident';
import { isJudged, judge } from './judge';
import { TOO_MANY, type Period, type Readings } from './readings';
import { WHOLE, type Rule, type SeriesId } from './rule';
import { newSeries, type AlertState, type Hushes, type Series } from './state';
import { Tracker } from './tracker';
import { describeEndOfTarget, whyUnjudged } from './wording';

export interface Advance {
  rule: Rule;
  /** Starts the ids of its incidents. */
  run: string;
  state: AlertState;
  periods: Period[];
  readings: Readings;
  hushes: Hushes;
  /** Periods that had ended by then are history, of which nobody is told. */
  quietUpTo: number;
  /** Also give all that was judged, for a chart. */
  isTraced?: boolean;
}

export interface Advanced {
  state: AlertState;
  trace: Record<SeriesId, Point[]>;
}

const RELAPSES_MAX = 3;

/** Takes an alert through finished periods. It changes the state that it is given. */
export function advance(work: Advance): Advanced {
  const { rule, state, periods, readings, quietUpTo } = work;
  const tracker = new Tracker(work);
  const trace: Advanced['trace'] = {};
  tracker.dropSettled();
  state.notice = 'There are no records yet.';

  for (const period of periods.filter(([, to]) => to > readings.begins)) {
    const [from, to] = period;
    const points = judgeAll(work, period);
    const firing: SeriesId[] = [];
    for (const [id, point] of points) {
      if (work.isTraced) (trace[id] ??= []).push(point);
      tracker.plot(id, point, to > quietUpTo);
      if (follow(rule, tracker, id, state.series[id], point, to)) firing.push(id);
    }
    tracker.fire(firing, from, to > quietUpTo);
    endTarget(work, tracker, period);
    forget(work, tracker, to);
    tracker.age();
    state.notice = points.some(([, point]) => isJudged(point)) ? undefined : whyUnjudged(rule);
  }
  const begins = Math.min(state.span?.begins ?? Infinity, readings.begins);
  state.span = { from: state.span?.from ?? periods[0][0], to: periods.at(-1)![1], begins };
  return { state, trace };
}

function judgeAll(work: Advance, period: Period): [SeriesId, Point][] {
  const { rule, state, readings } = work;
  const [[from], fresh] = [period, discover(work, period)];
  const points = Object.entries(state.series).map(([id, series]): [SeriesId, Point] => {
    const began = id === WHOLE ? from < readings.begins : fresh.has(id) && from !== readings.begins;
    const isPartial = began && rule.nothing === 0 && !rule.watched.open;
    return [id, judge(rule, readings, { id, series, period, isPartial })];
  });
  const expectedOfAll = points.reduce((sum, [, { expected, actual }]) => sum + (expected ?? actual ?? 0), 0);
  for (const [, point] of points)
    if (point.isBreach && point.expected !== null && rule.nothing === 0) point.expectedOfAll = expectedOfAll;
  return points;
}

/** Notes which series have records in the period, and gives those that are new. */
function discover({ rule, state, readings }: Advance, [from]: Period): Set<SeriesId> {
  const fresh = new Set<SeriesId>();
  if (rule.watched.by.length === 0) (state.series[WHOLE] ??= newSeries(from)).seen = from;
  for (const [id, cells] of readings.cells) {
    if (!cells.get(from)?.records) continue;
    if (!state.series[id]) fresh.add(id);
    (state.series[id] ??= newSeries(from)).seen = from;
  }
  if (fresh.size > 0 && Object.keys(state.series).length > limits.alertSeriesMax) throw new Problem(400, TOO_MANY);
  return fresh;
}

/** Moves a series between normal, pending and firing. Says whether it now begins to fire. */
function follow(rule: Rule, tracker: Tracker, id: SeriesId, series: Series, point: Point, end: number): boolean {
  const { trouble } = series;
  series.unknown = isJudged(point) ? 0 : series.unknown + 1;
  if (point.isBreach) {
    series.calm = 0;
    series.trouble = { from: point.time, isFiring: false, ...trouble, to: Math.max(end, trouble?.to ?? end) };
    return ++series.breaches >= rule.fireAfter && !trouble?.isFiring;
  }
  // It fired early on a later period, so this one is old news.
  if (trouble && end < trouble.to) return false;
  if (series.unknown === 0) [series.breaches, series.calm] = [0, series.calm + 1];
  const patience = trouble?.isFiring ? rule.resolveAfter * 2 ** Math.min(series.relapses, RELAPSES_MAX) : 1;
  if (trouble && series.unknown === 0 && series.calm >= patience) tracker.release(id);
  if (trouble && series.unknown >= limits.incidentContextPeriods && rule.watched.when.type !== 'target')
    tracker.release(id, `It could not be judged for ${series.unknown} periods.`);
  return false;
}

/** A new day, week or month starts from nothing. */
function endTarget({ rule, state }: Advance, tracker: Tracker, [from, to]: Period): void {
  const { when } = rule.watched;
  if (when.type !== 'target' || targetPeriods(rule.watched, when.per, from).current[1] > to) return;
  for (const [id, series] of Object.entries(state.series))
    if (series.trouble) tracker.release(id, describeEndOfTarget(rule.watched, when, series.recent.at(-1)!));
}

/** Where only a figure above a limit matters, a series with no records leaves nothing to remember. */
function forget({ rule, state }: Advance, tracker: Tracker, now: number): void {
  const { when, every } = rule.watched;
  const length = lengthOf(every);
  const isMissed = rule.sides.down || (when.type !== 'threshold' && when.type !== 'overdue');
  const goneMs = Math.max(limits.alertForgetMs, limits.alertForgetPeriods * length);
  for (const [id, series] of Object.entries(state.series)) {
    const isIdle = !isMissed && !series.trouble && !tracker.isRecent(series) && now - series.seen > 1.5 * length;
    if (!isIdle && now - series.seen <= goneMs) continue;
    if (series.trouble) tracker.release(id, 'It has had no records for so long that it is no longer watched.');
    delete state.series[id];
  }
}
