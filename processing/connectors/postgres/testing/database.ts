import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { serviceInfo } from '@/scripts/services/index.mjs';

export const POSTGRES = serviceInfo('postgres')?.address;

/** Someone else's database, on the test server. */
export async function freshDatabase() {
  const name = `theirs_${randomUUID().slice(0, 8)}`;
  const url = new URL(POSTGRES);
  async function once(connectionString, text, values?) {
    const client = new pg.Client({ connectionString });
    await client.connect();
    return client.query(text, values).finally(() => client.end());
  }
  await once(POSTGRES, `CREATE DATABASE ${name}`);
  url.pathname = name;

  const sql = async (text, values?) => [await once(url.href, text, values)].flat().at(-1).rows;
  const slots = () => sql('SELECT * FROM pg_replication_slots WHERE database = current_database()');
  return {
    name,
    url: url.href,
    password: url.password,
    /** All of a connection but its name and password. */
    settings: { host: url.hostname, port: Number(url.port), database: name, user: url.username, tls: 'off' },
    sql,
    slots,
    /** Its slots and publications. */
    leftovers: async () => [
      ...(await slots()).map((slot) => slot.slot_name),
      ...(await sql('SELECT pubname FROM pg_publication')).map((row) => row.pubname),
    ],
    administer: (text) => once(POSTGRES, text),
    async drop() {
      await sql(
        'SELECT pg_terminate_backend(active_pid, 5000) FROM pg_replication_slots WHERE database = current_database()',
      );
      await once(POSTGRES, `DROP DATABASE ${name} WITH (FORCE)`);
    },
  };
}
