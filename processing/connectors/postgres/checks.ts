// All that is asked of a database before anything is made in it. Each refusal gives its fix.
import type pg from 'pg';
import { suggest } from '@/lib/nearest';
import { APPLICATION } from './client';

const VERSION_MIN = 15;

export interface Server {
  version: number;
  /** Of the cluster and database, whatever address leads there. */
  identity: string;
  user: string;
  freeSlots: number;
  warnings: string[];
}

interface Settings extends Omit<Server, 'warnings'> {
  walLevel: string;
  isStandby: boolean;
  mayReplicate: boolean;
  standbys: string;
  logKept: string;
}

export async function checkServer(client: pg.Client): Promise<Server> {
  const { rows } = await client.query<Settings>(
    `SELECT current_setting('server_version_num')::int / 10000 AS version, quote_ident(current_user) AS user,
       (SELECT system_identifier FROM pg_control_system()) || '/' || current_database() AS identity,
       current_setting('wal_level') AS "walLevel", pg_is_in_recovery() AS "isStandby",
       current_setting('synchronous_standby_names') AS standbys,
       current_setting('max_slot_wal_keep_size', true) AS "logKept",
       current_setting('max_replication_slots')::int - (SELECT count(*)::int FROM pg_replication_slots) AS "freeSlots",
       EXISTS (SELECT FROM pg_roles WHERE rolname = current_user AND (rolsuper OR rolreplication)
         OR rolname = 'rds_replication' AND pg_has_role(oid, 'member')) AS "mayReplicate"`,
  );
  const { walLevel, isStandby, mayReplicate, standbys, logKept, ...server } = rows[0];
  if (server.version < VERSION_MIN)
    throw new Error(`Change capture needs Postgres ${VERSION_MIN} or later, and this is ${server.version}.`);
  if (isStandby) throw new Error('This server is a standby. Connect to the primary.');
  if (walLevel !== 'logical')
    throw new Error(`Its wal_level is ${walLevel}. Run ALTER SYSTEM SET wal_level = logical; and restart Postgres.`);
  if (!mayReplicate) throw new Error(`The role may not read the log. Run: ALTER ROLE ${server.user} REPLICATION;`);
  if (standbys.includes('*') || standbys.includes(APPLICATION))
    throw new Error(
      `Its synchronous_standby_names is ${standbys}, so the database’s commits would wait for change capture. Name the real standbys there.`,
    );
  const unbounded =
    'While this source is paused or down, Postgres keeps its log without limit. Set max_slot_wal_keep_size to protect its disk.';
  return { ...server, warnings: logKept === '-1' ? [unbounded] : [] };
}

export interface Table {
  oid: number;
  /** Quoted, with its schema. */
  sqlName: string;
  /** For `_table`. */
  name: string;
  isPartitioned: boolean;
  /** The columns that say which row is which. */
  key: string[];
  /** Roughly. */
  rows: number;
  mayRead: boolean;
  mayPublish: boolean;
  isFiltered: boolean;
  /** An update or a delete comes with all of the old row. */
  isFull: boolean;
  hasLargeValues: boolean;
}

/** By its name or, once it is being captured, by an id that outlasts a rename. */
export async function findTable(client: pg.Client, nameOrOid: string | number): Promise<Table> {
  const { rows } = await client.query<Table & { isLogged: boolean }>(
    `SELECT c.oid, format('%I.%I', nspname, relname) AS "sqlName", nspname || '.' || relname AS name,
       relkind = 'p' AS "isPartitioned", relkind IN ('r', 'p') AND relpersistence = 'p' AS "isLogged",
       reltuples::float8 AS rows, relreplident = 'f' AS "isFull", reltoastrelid <> 0 AS "hasLargeValues",
       has_table_privilege(c.oid, 'SELECT') AS "mayRead", row_security_active(c.oid) AS "isFiltered",
       pg_has_role(relowner, 'USAGE') AND has_database_privilege(current_database(), 'CREATE') AS "mayPublish",
       ARRAY(SELECT attname::text FROM pg_index JOIN pg_attribute ON attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1])
         WHERE indrelid = c.oid AND CASE relreplident WHEN 'i' THEN indisreplident ELSE indisprimary END) AS key
     FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
     WHERE c.oid = ${typeof nameOrOid === 'string' ? 'to_regclass($1)' : '$1'}`,
    [nameOrOid],
  );
  if (rows[0]?.isLogged) return rows[0];
  if (rows[0])
    throw new Error(`${rows[0].sqlName} is not a table that Postgres logs, so it has no changes to capture.`);
  const others = await client.query<{ name: string }>(
    `SELECT oid::regclass::text AS name FROM pg_class
     WHERE relkind IN ('r', 'p') AND relnamespace::regnamespace::text NOT IN ('pg_catalog', 'information_schema')`,
  );
  const names = others.rows.map(({ name }) => name);
  throw new Error(`There is no table ${nameOrOid}.${suggest(String(nameOrOid), names)}`);
}

/** `$1` and its partitions. */
export const TREE = '(SELECT relid::oid FROM pg_partition_tree($1::oid) UNION SELECT $1::oid)';

/** Once a table is published, Postgres refuses its owner's updates and deletes unless the log can say which row they are of. */
export async function harmOfPublishing(client: pg.Client, oid: number): Promise<string | undefined> {
  const { rows } = await client.query<{ name: string; isFull: boolean }>(
    `SELECT c.oid::regclass::text AS name, relreplident = 'f' AS "isFull" FROM pg_class c
     WHERE c.oid IN ${TREE} AND relkind = 'r' AND CASE relreplident
       WHEN 'f' THEN EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attgenerated = 'v' AND NOT attisdropped)
       ELSE NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisvalid AND indimmediate
         AND (relreplident = 'd' AND indisprimary OR relreplident = 'i' AND indisreplident)) END
     LIMIT 1`,
    [oid],
  );
  if (rows.length === 0) return undefined;
  const [{ name, isFull }] = rows;
  const [lack, fix] = isFull
    ? ['has REPLICA IDENTITY FULL and a virtual generated column', 'DEFAULT']
    : ['has no primary key that can serve as its replica identity', 'FULL'];
  return `${name} ${lack}, so capturing it would make its owner’s updates and deletes fail. ${isFull ? 'See that it has a primary key, and' : 'Add one, or'} run: ALTER TABLE ${name} REPLICA IDENTITY ${fix}; If rows are only ever added, say insertsOnly: true.`;
}
