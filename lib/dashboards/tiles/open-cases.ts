import { literalText } from '@/lib/dashboards/fields';
import { narrowed, numberIn, RECORDS, rowsOf, type Scope } from '@/lib/dashboards/tiles/scope';
import { endOf, startOf } from '@/lib/dashboards/window';
import type { Json, Query, QueryResult } from '@/lib/query/schema';
import { SECOND } from '@/lib/time/units';

/** The moment at which open cases are looked at: the range's end, or the present if that comes first. */
export interface Moment {
  time: number;
  /** It moves with the clock. */
  live: boolean;
}

export const COUNTED = { [RECORDS]: 'COUNT(*)' };

export function momentOf({ range, now }: Pick<Scope, 'range' | 'now'>): Moment {
  const time = range ? endOf(range, now) : now;
  return { time, live: time === now };
}

/** The moment, or one before it, as an expression. A live one stays relative, so that all viewers share a query. */
export function momentText({ time, live }: Moment, earlierMs = 0): string {
  if (!live) return literalText(new Date(time - earlierMs).toISOString());
  return earlierMs > 0 ? `NOW() - INTERVAL '${earlierMs / SECOND}' SECOND` : 'NOW()';
}

/** Those of a query's cases that are open at its end, however long ago they began. */
export function stillOpen({ time: _time, from: _from, ...query }: Query): Query {
  return { ...query, open: true };
}

/** Those that are open at any time in the range. */
export function everOpen({ open: _open, from: _from, ...query }: Query, { range, now, timeZone }: Scope): Query {
  if (!range) return query;
  const start = literalText(new Date(startOf(range, now, timeZone)).toISOString());
  return narrowed(query, `_end IS NULL OR _end >= ${start}`);
}

export function countIn(result: QueryResult | undefined, name = RECORDS): number {
  return numberIn(rowsOf(result)[0], name) ?? 0;
}

export function instantOf(value: Json | undefined): number | null {
  const time = typeof value === 'string' ? Date.parse(value) : NaN;
  return Number.isNaN(time) ? null : time;
}
