import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { serviceInfo } from '@/scripts/services/index.mjs';

export const POSTGRES = serviceInfo('postgres')?.address;

/** Gives the last statement's rows. */
async function run(connectionString: string, text: string, values?: unknown[]): Promise<pg.QueryResultRow[]> {
  const client = new pg.Client({ connectionString });
  await client.connect();
  return [await client.query(text, values).finally(() => client.end())].flat().at(-1)!.rows;
}

const OWN_SLOTS = 'FROM pg_replication_slots WHERE database = current_database()';

/** Someone else's database, on the test server. */
export async function freshDatabase() {
  const name = `theirs_${randomUUID().slice(0, 8)}`;
  const administer = (text: string) => run(POSTGRES!, text);
  await administer(`CREATE DATABASE ${name}`);
  const url = new URL(`/${name}`, POSTGRES);
  const sql = (text: string, values?: unknown[]) => run(url.href, text, values);
  return {
    ...{ name, url: url.href, password: url.password, sql, administer },
    /** All of a connection but its name and password. */
    settings: {
      type: 'postgres',
      host: url.hostname,
      port: Number(url.port),
      database: name,
      user: url.username,
      tls: 'off',
    },
    slots: () => sql(`SELECT * ${OWN_SLOTS}`),
    /** The names of its slots and publications. */
    leftovers: async () =>
      (await sql(`SELECT slot_name AS name ${OWN_SLOTS} UNION ALL SELECT pubname FROM pg_publication`)).map(
        (row) => row.name,
      ),
    async drop() {
      await sql(`SELECT pg_terminate_backend(active_pid, 5000) ${OWN_SLOTS}`);
      await administer(`DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
