import { Umzug } from 'umzug';
import { Problem } from '@/lib/problem';

export interface Migration {
  name: string;
  sql: string;
}

interface Target {
  applied: string[];
  /** Whole or not at all. */
  run(script: string): Promise<unknown>;
  /** How a user chooses other data. */
  elsewhere: string;
}

export const CREATE_MIGRATION_TABLE = 'CREATE TABLE IF NOT EXISTS "Migration" ("name" TEXT NOT NULL PRIMARY KEY);';

/** Applies the migrations that the database lacks. */
export async function applyMigrations(migrations: Migration[], { applied, run, elsewhere }: Target): Promise<void> {
  const unknown = applied.find((name) => !migrations.some((migration) => migration.name === name));
  if (unknown !== undefined) {
    throw new Problem(
      409,
      `This data was written by a newer version of Streamgauge (it has the migration ${unknown}). ` +
        `Upgrade Streamgauge, or choose ${elsewhere}.`,
    );
  }

  await new Umzug({
    migrations: migrations.map(({ name, sql }) => ({
      name,
      up: () => run(`${sql}\nINSERT INTO "Migration" VALUES ('${name}');`),
    })),
    // Each migration records itself, so that no crash can come between the change and its record.
    storage: { executed: async () => applied, logMigration: async () => {}, unlogMigration: async () => {} },
    logger: undefined,
  })
    .up()
    .catch((error: Error) => Promise.reject(error.cause instanceof Problem ? error.cause : error));
}
