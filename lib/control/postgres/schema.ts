import pg from 'pg';
import { Problem } from '@/lib/problem';

interface Facts {
  version: string;
  user: string;
  database: string;
  encoding: string;
  readOnly: boolean;
  exists: boolean;
  mayCreate: boolean;
}

/** Throws, with what to change, if our tables could not be kept in this schema. */
export async function inspectSchema(client: pg.ClientBase, schema: string): Promise<Facts> {
  const { rows } = await client.query<Facts>(
    `SELECT current_user AS "user", current_database() AS "database", getdatabaseencoding() AS "encoding",
       split_part(current_setting('server_version'), ' ', 1) AS "version",
       current_setting('transaction_read_only')::boolean AS "readOnly", oid IS NOT NULL AS "exists",
       coalesce(has_schema_privilege(oid, 'CREATE') AND has_schema_privilege(oid, 'USAGE'),
         has_database_privilege(current_database(), 'CREATE')) AS "mayCreate"
     FROM (SELECT (SELECT oid FROM pg_namespace WHERE nspname = $1) AS oid) AS ours`,
    [schema],
  );
  const fault = faultOf(rows[0], schema);
  if (fault) throw new Problem(409, fault);
  return rows[0];
}

function faultOf({ user, database, encoding, readOnly, exists, mayCreate }: Facts, schema: string): string | undefined {
  if (encoding !== 'UTF8')
    return `The Postgres database ${database} is in ${encoding}. Use one that was created with ENCODING 'UTF8'.`;
  if (readOnly) return `The Postgres database ${database} is read-only. Point DATABASE_URL at the primary server.`;
  if (mayCreate) return undefined;
  const [role, name] = [user, schema].map(pg.escapeIdentifier);
  const cure = exists
    ? `GRANT USAGE, CREATE ON SCHEMA ${name} TO ${role}`
    : `CREATE SCHEMA ${name} AUTHORIZATION ${role}`;
  return `The Postgres user ${user} may not create tables in ${database}. Have an administrator run there: ${cure};`;
}
