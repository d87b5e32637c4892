import pg from 'pg';
import type { PostgresSource } from '@/lib/connectors/postgres';
import { suggest } from '@/lib/nearest';
import { harmOfPublishing, type Server, type Table } from './checks';
import type { Column } from './values';

export interface Plan {
  /** Those that the log will carry, and so those of the snapshot, but for what is omitted. */
  columns: Column[];
  warnings: string[];
}

/** Refuses a table that cannot be captured whole, or without harm to its owner. It changes nothing. */
export async function checkTable(
  client: pg.Client,
  server: Server,
  table: Table,
  source: PostgresSource,
): Promise<Plan> {
  const { sqlName } = table;
  if (source.snapshot && !table.mayRead)
    throw new Error(`The role may not read the table. Run: GRANT SELECT ON ${sqlName} TO ${server.user};`);
  if (source.snapshot && table.isFiltered)
    throw new Error(`Row security would hide rows from the snapshot. Run: ALTER ROLE ${server.user} BYPASSRLS;`);
  const harm = source.insertsOnly ? undefined : await harmOfPublishing(client, table.oid);
  if (harm) throw new Error(harm);
  if (!source.publication && !table.mayPublish)
    throw new Error(
      `The role may not publish the table. Have its owner run this, and say publication: streamgauge. ${publishing('streamgauge', server, table, source)};`,
    );

  const published = source.publication ? await publishedColumns(client, table, source) : undefined;
  const { rows } = await client.query<Column & { generated: string }>(
    `SELECT attname AS name, atttypid AS type, attgenerated AS generated FROM pg_attribute
     WHERE attrelid = $1 AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
    [table.oid],
  );
  const names = rows.map(({ name }) => name);
  const { omit = [] } = source;
  for (const name of omit) {
    // A slip here would let through just what was meant to be kept out.
    if (!names.includes(name)) throw new Error(`${sqlName} has no column “${name}” to omit.${suggest(name, names)}`);
    if (table.key.includes(name)) throw new Error(`“${name}” says which row is which, so it cannot be omitted.`);
  }
  const isLogged = ({ name, generated }: (typeof rows)[number]): boolean =>
    (generated === '' || (generated === 's' && server.version >= 18)) && (published?.includes(name) ?? true);
  const partial = `A delete holds only the key, and an update leaves out any large value that it did not change. For whole rows, run: ALTER TABLE ${sqlName} REPLICA IDENTITY FULL;`;
  return {
    columns: rows.filter((column) => isLogged(column) && !omit.includes(column.name)),
    warnings: [...server.warnings, ...(table.isFull || source.insertsOnly || !table.hasLargeValues ? [] : [partial])],
  };
}

export function publishing(name: string, server: Server, table: Table, { insertsOnly }: PostgresSource): string {
  const options = [
    'publish_via_partition_root = true',
    ...(insertsOnly ? ["publish = 'insert'"] : []),
    // From 18 on, updates fail if a generated column is in the replica identity and is not published.
    ...(server.version >= 18 ? ['publish_generated_columns = stored'] : []),
  ];
  return `CREATE PUBLICATION ${pg.escapeIdentifier(name)} FOR TABLE ONLY ${table.sqlName} WITH (${options.join(', ')})`;
}

async function publishedColumns(client: pg.Client, table: Table, source: PostgresSource): Promise<string[]> {
  const { rows } = await client.query<{ columns: string[]; isWhole: boolean }>(
    `SELECT attnames::text[] AS columns, rowfilter IS NULL AND pubinsert AND ($3 OR pubupdate AND pubdelete) AS "isWhole"
     FROM pg_publication_tables JOIN pg_publication USING (pubname)
     WHERE pubname = $1 AND format('%I.%I', schemaname, tablename) = $2`,
    [source.publication, table.sqlName, source.insertsOnly],
  );
  const via = table.isPartitioned ? ', with publish_via_partition_root' : '';
  if (rows.length === 0) throw new Error(`There is no publication “${source.publication}” of ${table.sqlName}${via}.`);
  if (rows[0].isWhole) return rows[0].columns;
  throw new Error(`The publication “${source.publication}” leaves out some rows or kinds of change. It must have all.`);
}
