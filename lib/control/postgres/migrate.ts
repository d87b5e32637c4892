import pg from 'pg';
import { applyMigrations, CREATE_MIGRATION_TABLE, type Migration } from '@/lib/control/migrate';
import { withOwnConnection } from '@/lib/control/postgres/driver';
import type { PostgresSettings } from '@/lib/control/postgres/settings';
import { inspectSchema } from '@/lib/control/postgres/schema';

/** One transaction under a lock: of processes that start together, one migrates and the rest find nothing to do. */
export function migratePostgres(settings: PostgresSettings, migrations: Migration[]): Promise<void> {
  const { schema } = settings;
  // A migration takes as long as its tables need.
  return withOwnConnection(settings, { query_timeout: 0 }, async (client) => {
    await client.query('BEGIN; SET LOCAL statement_timeout = 0');
    await client.query(`SELECT pg_advisory_xact_lock(hashtext('streamgauge'), hashtext($1))`, [schema]);
    // Even with IF NOT EXISTS, this needs a right that a user who was given a schema may lack.
    if (!(await inspectSchema(client, schema)).exists)
      await client.query(`CREATE SCHEMA ${pg.escapeIdentifier(schema)}`);
    await client.query(CREATE_MIGRATION_TABLE);

    const { rows } = await client.query<{ name: string }>('SELECT "name" FROM "Migration"');
    await applyMigrations(migrations, {
      applied: rows.map(({ name }) => name),
      run: (script) => client.query(script),
      elsewhere: 'another ?schema= in DATABASE_URL',
    });
    await client.query('COMMIT');
  });
}
