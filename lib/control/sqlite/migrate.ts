import type { PrismaLibSql } from '@prisma/adapter-libsql';
import { applyMigrations, CREATE_MIGRATION_TABLE, type Migration } from '@/lib/control/migrate';

/** A data folder has one server, so nothing else migrates meanwhile. */
export async function migrateSqlite(adapter: PrismaLibSql, migrations: Migration[]): Promise<void> {
  const database = await adapter.connect();
  try {
    // Off on this connection alone: rebuilding a table would otherwise delete the rows that refer to it.
    await database.executeScript(`PRAGMA foreign_keys = OFF; ${CREATE_MIGRATION_TABLE}`);
    const { rows } = await database.queryRaw({ sql: 'SELECT "name" FROM "Migration"', args: [], argTypes: [] });
    await applyMigrations(migrations, {
      applied: rows.map(([name]) => String(name)),
      run: (script) => database.executeScript(`BEGIN IMMEDIATE;\n${script} COMMIT;`),
      elsewhere: 'another folder with --data',
    });
  } finally {
    await database.dispose();
  }
}
