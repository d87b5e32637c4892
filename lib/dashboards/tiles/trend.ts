import { baseQuery, numberIn, RECORDS, rowsOf, type Scope, VALUE } from '@/lib/dashboards/tiles/scope';
import type { KpiTile } from '@/lib/dashboards/tiles/kpi';
import type { TimeseriesTile } from '@/lib/dashboards/tiles/timeseries';
import { isUnderWay } from '@/lib/dashboards/window';
import { limits } from '@/lib/limits';
import type { Query, QueryResult, QueryRow } from '@/lib/query/schema';

/** A measure over time. */
export interface Trend {
  /** Each bucket's start. */
  times: number[];
  series: { name: string; values: (number | null)[] }[];
  /** The last bucket has not ended yet. */
  unfinished: boolean;
}

export function trendQuery(tile: KpiTile | TimeseriesTile, scope: Scope, every: string): Query {
  const measures = { [VALUE]: tile.measure, [RECORDS]: 'COUNT(*)' };
  return { ...baseQuery(tile, scope), measures, every, fill: true, limit: limits.tilePointsMax };
}

export function timeIn(row: QueryRow): number {
  return Date.parse(String(row._time));
}

/** Has no buckets if no record falls in any of them. */
export function readTrend(name: string, result: QueryResult | undefined, { range, now }: Scope): Trend {
  const unfinished = range !== undefined && isUnderWay(range, now);
  // A fixed range can reach past the present, and what has not happened yet is not zero.
  const rows = rowsOf(result).filter((row) => !unfinished || timeIn(row) <= now);
  if (!rows.some((row) => row[RECORDS])) return { times: [], series: [], unfinished };
  return { times: rows.map(timeIn), series: [{ name, values: rows.map(numberIn) }], unfinished };
}
