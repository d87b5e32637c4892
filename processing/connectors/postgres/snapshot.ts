import pg from 'pg';
import { TREE, type Table } from './checks';
import { Intake } from './intake';
import { loadTypes, rowWriter, type Cell, type Column } from './values';

const AS_TEXT = { getTypeParser: () => (text: string) => text };

/** Tables that inherit from it are not published with it. */
const rowsOf = ({ isPartitioned, sqlName }: Table): string => (isPartitioned ? sqlName : `ONLY ${sqlName}`);

/** Joins the moment at which a slot began, so that its changes follow these rows with no gap and no overlap. */
export async function joinSnapshot(client: pg.Client, snapshot: string, table: Table): Promise<void> {
  await client.query(
    `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; SET TRANSACTION SNAPSHOT ${pg.escapeLiteral(snapshot)};
     LOCK ${table.sqlName} IN ACCESS SHARE MODE`,
  );
  // A table that was rewritten before the lock would seem empty.
  const { rowCount } = await client.query(
    `SELECT FROM pg_class WHERE oid IN ${TREE} AND relfilenode <> pg_relation_filenode(oid)`,
    [table.oid],
  );
  if (rowCount) throw new Error('The table was rewritten just as its snapshot began.');
}

/** The table's rows as events, a few megabytes at a time. */
export async function* readRows(
  client: pg.Client,
  table: Table,
  columns: Column[],
  limit: number | 'ALL' = 'ALL',
): AsyncGenerator<string[]> {
  const write = rowWriter(table.name, columns, await loadTypes(client));
  const committed = (await client.query<{ now: Date }>('SELECT now()')).rows[0].now.toISOString();
  const names = columns.map(({ name }) => pg.escapeIdentifier(name)).join(', ');
  const text = `SELECT ${names} FROM ${rowsOf(table)} LIMIT ${limit}`;
  const intake = new Intake(client);
  let isEnded = false;
  // With a listener for rows, the driver does not gather them.
  client
    .query(new pg.Query({ text, rowMode: 'array', types: AS_TEXT } as pg.QueryConfig))
    .on(
      'row',
      intake.guarded((cells: Cell[]) => intake.push(write(cells, 'snapshot', committed))),
    )
    .on('error', (error) => intake.fail(error))
    .on('end', () => {
      isEnded = true;
      intake.wake();
    });
  do {
    await intake.woken();
    yield intake.take();
  } while (!isEnded || intake.lines.length > 0);
}

/** Reads them from the table as it is now. They may be newer than the change, but then a later change says the same. */
export async function fillIn(client: pg.Client, table: Table, columns: Column[], row: Cell[]): Promise<Cell[]> {
  const names = columns.map(({ name }) => pg.escapeIdentifier(name));
  const key = columns.flatMap(({ name }, at) => (table.key.includes(name) ? at : []));
  const isRow = key.map((at, index) => `${names[at]} = $${index + 1}`).join(' AND ');
  const text = `SELECT ${names.join(', ')} FROM ${rowsOf(table)} WHERE ${isRow}`;
  try {
    const { rows } = await client.query<Cell[]>({
      text,
      values: key.map((at) => row[at]),
      rowMode: 'array',
      types: AS_TEXT,
    });
    return row.map((cell, at) => (cell === undefined ? (rows[0]?.[at] ?? undefined) : cell));
  } catch (error) {
    // The table has been altered since, or may not be read. Asking again would hold its log for ever.
    if (error instanceof pg.DatabaseError && /^(?:22|42)/.test(error.code ?? '')) return row;
    throw error;
  }
}
