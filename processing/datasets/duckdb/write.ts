import type { DuckDBConnection } from '@duckdb/node-api';
import { typesOf, writtenOrder, type RowBlock } from '../row-block';
import { columnName, sqlType, tableName, type Table } from './table';

/** The table with the fields and columns that a block needs, and the statements that add them. */
export function widened(table: Table, block: RowBlock): { table: Table; statements: string[] } | undefined {
  const [names, columns] = [[...table.names], [...table.columns]];
  const present = new Set(columns.map(({ field, type }) => columnName(field, type)));
  const statements: string[] = [];
  for (const [name, values] of block.fields) {
    const field = names.includes(name) ? names.indexOf(name) : names.push(name) - 1;
    for (const type of typesOf(values).filter((each) => !present.has(columnName(field, each)))) {
      columns.push({ field, type });
      statements.push(`ALTER TABLE ${tableName(table)} ADD COLUMN ${columnName(field, type)} ${sqlType(type)}`);
    }
  }
  return statements.length > 0 || names.length > table.names.length
    ? { table: { ...table, names, columns }, statements }
    : undefined;
}

/** There is no primary key: its index would hold every id in memory. */
export async function removeRows(connection: DuckDBConnection, table: Table, ids: string[]): Promise<void> {
  const id = columnName(table.names.indexOf('_id'), 'text');
  const list = JSON.stringify(ids);
  await connection.run(`DELETE FROM ${tableName(table)} WHERE ${id} IN (SELECT unnest(from_json($1, '["VARCHAR"]')))`, [
    list,
  ]);
}

export async function appendRows(
  connection: DuckDBConnection,
  table: Table,
  sequence: number,
  block: RowBlock,
): Promise<void> {
  const appender = await connection.createAppender(tableName(table));
  const sources = table.columns.map(({ field, type }) => block.fields.get(table.names[field])?.[type]);
  const numbers = sources.map((source) => (source instanceof Float64Array ? source : undefined));
  const texts = sources.map((source) => (Array.isArray(source) ? source : undefined));
  for (let row = 0; row < block.count; row++) {
    appender.appendDouble(writtenOrder(sequence, row));
    for (let index = 0; index < sources.length; index++) {
      const text = texts[index]?.[row];
      const number = numbers[index]?.[row] ?? NaN;
      if (typeof text === 'string') appender.appendVarchar(text);
      else if (Number.isNaN(number)) appender.appendNull();
      else appender.appendDouble(number);
    }
    appender.endRow();
  }
  appender.closeSync();
}
