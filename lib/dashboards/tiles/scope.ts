import type { Tile } from '@/lib/dashboards/schema';
import { boundsOf, type Range } from '@/lib/dashboards/window';
import { parseExpression } from '@/lib/expressions/parse';
import type { Json, Query, QueryResult, QueryRow } from '@/lib/query/schema';

/** All that a tile needs to know beyond its own definition. */
export interface Scope {
  dataset: string;
  /** None: records count however old they are. */
  range: Range | undefined;
  timeZone: string;
  /** When the dataset's records begin. */
  begins: number | undefined;
  now: number;
}

/** By the part that each plays in its tile. */
export type Queries = Record<string, Query>;
export type Results = Partial<Record<string, QueryResult>>;

/** A type of tile, as two pure functions: what to ask, and what the answers show. */
export interface TileLogic<T extends Tile, Reading> {
  queries(tile: T, scope: Scope): Queries;
  read(tile: T, results: Results, scope: Scope): Reading;
}

// Unlikely names, since measures share a row with the user's own fields.
export const VALUE = 'tile_value';
export const RECORDS = 'tile_records';

export function baseQuery({ where, time }: Tile, { dataset, range, timeZone }: Scope): Query {
  return { dataset, where, time, timeZone, ...(range && boundsOf(range)) };
}

export function rowsOf(result: QueryResult | undefined): QueryRow[] {
  return result?.rows ?? [];
}

/** What a measure is over no records: a count or a sum is zero, and anything else is unknown. */
export function valueOfNothing(measure: string): 0 | null {
  const parsed = parseExpression(measure);
  return parsed.type === 'aggregate' && ['COUNT', 'COUNT_DISTINCT', 'SUM'].includes(parsed.name) ? 0 : null;
}

export function numberIn(row: QueryRow | undefined): number | null {
  const value = row?.[VALUE];
  return typeof value === 'number' ? value : null;
}

export function labelOf(value: Json | undefined): string {
  if (value === null || value === undefined) return '(none)';
  if (value === '') return '(empty)';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}
