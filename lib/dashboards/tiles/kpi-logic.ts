import { DateTime } from 'luxon';
import type { PresetName } from '@/lib/dashboards/presets';
import type { KpiTile } from '@/lib/dashboards/tiles/kpi';
import {
  baseQuery,
  numberIn,
  type Queries,
  type Results,
  rowsOf,
  type Scope,
  type TileLogic,
  VALUE,
  valueOfNothing,
} from '@/lib/dashboards/tiles/scope';
import { readTrend, type Trend, trendQuery } from '@/lib/dashboards/tiles/trend';
import { type Baseline, baselineOf, bucketOf, startOf, timeOf } from '@/lib/dashboards/window';
import { parseSpan } from '@/lib/time/units';

export interface KpiReading {
  type: 'kpi';
  /** Text for a measure such as LAST(status). */
  value: number | string | null;
  /** Its value is null where the records do not reach back that far. */
  baseline?: { label: string; value: number | null };
  trend?: Trend;
  /** Shares of the target: how much is usually in by now, and how much will be by the period's end. */
  pace?: { expected: number; projected: number | null };
}

export const TARGET_PERIODS = {
  day: { range: 'today', length: '1d' },
  week: { range: 'week', length: '1w' },
  month: { range: 'month', length: '1mo' },
} satisfies Record<string, { range: PresetName; length: string }>;

/** Any earlier in the period, one large sale would decide the projection. */
const PROJECTION_SHARE_MIN = 0.05;

export const kpiLogic: TileLogic<KpiTile, KpiReading> = {
  queries(tile, scope) {
    const value = { ...baseQuery(tile, scope), measures: { [VALUE]: tile.measure } };
    const queries: Queries = { value };
    if (scope.range && !tile.target) queries.trend = trendQuery(tile, scope, bucketOf(scope.range));

    const baseline = baselineFor(tile, scope);
    if (baseline) {
      const { from, to } = baseline;
      queries.baseline = { ...value, from, to };
      const per = tile.target?.per;
      if (per) queries.wholeBaseline = { ...value, from, to: `${from}+${TARGET_PERIODS[per].length}` };
    }
    return queries;
  },

  read(tile, results, scope) {
    // A sum of a misspelt field is unknown, not zero.
    const nothing = results.value?.warnings?.length ? null : valueOfNothing(tile.measure);
    const [row] = rowsOf(results.value);
    const number = numberIn(row) ?? nothing;
    const raw = row?.[VALUE];
    if (typeof raw === 'string' || typeof raw === 'boolean') return { type: 'kpi', value: String(raw) };

    const baseline = baselineFor(tile, scope);
    const covered = baseline !== undefined && isCovered(baseline, scope);
    return {
      type: 'kpi',
      value: number,
      baseline: baseline && {
        label: nameOf(baseline, scope),
        value: covered ? (numberIn(rowsOf(results.baseline)[0]) ?? nothing) : null,
      },
      trend: results.trend && readTrend(tile.title, results.trend, scope),
      pace: paceOf(tile, number, covered ? results : {}, scope),
    };
  },
};

function baselineFor({ compare }: KpiTile, { range, now, timeZone }: Scope): Baseline | undefined {
  return range && compare !== 'none' ? baselineOf(range, compare, now, timeZone) : undefined;
}

/** Allows a bucket's grace, since the first record seldom comes at the stroke of midnight. */
function isCovered({ from }: Baseline, { begins, range, now, timeZone }: Scope): boolean {
  if (begins === undefined || range === undefined) return false;
  return begins <= timeOf(from, now, timeZone) + (parseSpan(bucketOf(range))?.ms ?? 0);
}

function nameOf({ label, to }: Baseline, { range, now, timeZone }: Scope): string {
  const end = DateTime.fromMillis(timeOf(to, now, timeZone), { zone: timeZone, locale: 'en' });
  if (range === 'week' || range === 'month') return `${label} by this time`;
  if (range !== 'today') return label;
  return `${label === 'yesterday' ? label : end.toFormat("'last' ccc")} by ${end.toFormat('HH:mm')}`;
}

/** Goes by the baseline's rhythm where there is one, since half the day is seldom half its sales. */
function paceOf({ target }: KpiTile, value: number | null, results: Results, scope: Scope): KpiReading['pace'] {
  if (!target?.per || value === null) return undefined;
  const { now, timeZone } = scope;
  const { range, length } = TARGET_PERIODS[target.per];
  const start = startOf(range, now, timeZone);
  const elapsed = (now - start) / (timeOf(`now+${length}`, start, timeZone) - start);

  const soFar = numberIn(rowsOf(results.baseline)[0]) ?? 0;
  const whole = numberIn(rowsOf(results.wholeBaseline)[0]) ?? 0;
  const expected = soFar > 0 && whole >= soFar ? soFar / whole : elapsed;
  const projected = expected < PROJECTION_SHARE_MIN ? null : wholePercent(value / expected / target.value);
  return { expected: wholePercent(expected), projected };
}

function wholePercent(share: number): number {
  return Math.round(share * 100) / 100;
}
