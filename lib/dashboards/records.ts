import { nameOfField, quoteField } from '@/lib/dashboards/fields';
import { columnsOf } from '@/lib/dashboards/tiles/table-logic';
import { limits } from '@/lib/limits';
import type { Json, Query, QueryRow } from '@/lib/query/schema';

export interface Timeline {
  /** The fields that are the same in every record. */
  shared: [string, Json][];
  steps: { time: number; waitMs: number | null; fields: [string, Json][] }[];
}

/** The records that have this value, oldest first. Both come from a URL, so both are quoted. */
export function recordsQuery(dataset: string, field: string, value: string): Query {
  const where = `${quoteField(nameOfField(field))} = '${value.replaceAll("'", "''")}'`;
  return { dataset, where, orderBy: '_time', limit: limits.recordsPageRowsMax };
}

export function timelineOf(rows: QueryRow[]): Timeline {
  // Each step is headed by its time, so that and any copy of it are left out.
  const fields = columnsOf(rows)
    .map(({ field }) => field)
    .filter((field) => !rows.every((row) => row[field] === row._time));
  const isShared = (field: string): boolean =>
    rows.length > 1 && new Set(rows.map((row) => JSON.stringify(row[field]))).size === 1;
  const shared = fields.filter(isShared);
  const own = fields.filter((field) => !shared.includes(field));
  const times = rows.map((row) => Date.parse(String(row._time)));
  return {
    shared: shared.map((field) => [field, rows[0][field]]),
    steps: rows.map((row, index) => ({
      time: times[index],
      waitMs: index === 0 ? null : times[index] - times[index - 1],
      fields: own.filter((field) => (row[field] ?? null) !== null).map((field) => [field, row[field]]),
    })),
  };
}
