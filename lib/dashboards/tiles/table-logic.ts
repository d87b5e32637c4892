import { nameOfField, quoteField } from '@/lib/dashboards/fields';
import { baseQuery, rowsOf, type TileLogic, VALUE } from '@/lib/dashboards/tiles/scope';
import type { Column, TableTile } from '@/lib/dashboards/tiles/table';
import type { Json, QueryRow } from '@/lib/query/schema';

export interface TableReading {
  type: 'table';
  columns: Column[];
  /** A cell for each column. */
  rows: Json[][];
  /** There are rows beyond those shown. */
  more: boolean;
}

const keyOf = ({ field }: Column, index: number): string =>
  field === undefined ? `${VALUE}_${index}` : nameOfField(field);

export const tableLogic: TileLogic<TableTile, TableReading> = {
  queries(tile, scope) {
    const columns = tile.columns ?? [];
    const fields = [...new Set(columns.flatMap(({ field }) => field ?? []))];
    const measures = columns.flatMap((column, index) =>
      column.measure ? [[keyOf(column, index), column.measure]] : [],
    );
    const sorted = columns
      .flatMap((column, index) =>
        column.sort ? `${quoteField(keyOf(column, index))} ${column.sort === 'ascending' ? 'ASC' : 'DESC'}` : [],
      )
      .join(', ');

    const shape =
      measures.length > 0
        ? { measures: Object.fromEntries(measures), by: fields, orderBy: sorted || `${measures[0][0]} DESC` }
        : {
            fields: tile.columns && fields,
            orderBy: sorted || `${quoteField(nameOfField(tile.time ?? '_time'))} DESC`,
          };
    return { top: { ...baseQuery(tile, scope), ...shape, limit: tile.rows } };
  },

  read(tile, { top }) {
    const rows = rowsOf(top);
    const columns = tile.columns ?? columnsOf(rows);
    return {
      type: 'table',
      columns,
      rows: rows.map((row) => columns.map((column, index) => row[keyOf(column, index)] ?? null)),
      more: top?.truncated === true,
    };
  },
};

/** The time, then each field that has a value somewhere, without the bookkeeping. */
export function columnsOf(rows: QueryRow[]): (Column & { field: string })[] {
  const fields = new Set(rows.flatMap((row) => Object.keys(row).filter((field) => row[field] !== null)));
  for (const hidden of ['_time', '_id', '_version']) fields.delete(hidden);
  return [{ field: '_time', label: 'Time' }, ...[...fields].map((field) => ({ field }))];
}
