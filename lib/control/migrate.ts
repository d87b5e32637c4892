import type { PrismaLibSql } from '@prisma/adapter-libsql';
import { Umzug } from 'umzug';
import { Problem } from '@/lib/problem';

export interface Migration {
  name: string;
  sql: string;
}

/** Applies the migrations that the database lacks, each one whole or not at all. */
export async function migrate(adapter: PrismaLibSql, migrations: Migration[]): Promise<void> {
  const database = await adapter.connect();
  try {
    // Off on this connection alone: rebuilding a table would otherwise delete the rows that refer to it.
    await database.executeScript(`
      PRAGMA foreign_keys = OFF;
      CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT NOT NULL PRIMARY KEY);`);
    const { rows } = await database.queryRaw({ sql: 'SELECT "name" FROM "Migration"', args: [], argTypes: [] });
    const applied = rows.map(([name]) => String(name));
    refuseNewer(applied, migrations);

    await new Umzug({
      migrations: migrations.map(({ name, sql }) => ({
        name,
        up: () =>
          database.executeScript(`BEGIN IMMEDIATE;\n${sql}\nINSERT INTO "Migration" VALUES ('${name}'); COMMIT;`),
      })),
      // Each migration records itself, so that no crash can come between the change and its record.
      storage: { executed: async () => applied, logMigration: async () => {}, unlogMigration: async () => {} },
      logger: undefined,
    }).up();
  } finally {
    await database.dispose();
  }
}

function refuseNewer(applied: string[], known: Migration[]): void {
  const unknown = applied.find((name) => !known.some((migration) => migration.name === name));
  if (unknown === undefined) return;
  throw new Problem(
    409,
    `This data was written by a newer version of Streamgauge (it has the migration ${unknown}). ` +
      'Upgrade Streamgauge, or choose another folder with --data.',
  );
}
