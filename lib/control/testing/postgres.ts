import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { describe } from 'vitest';
import { withOwnConnection } from '@/lib/control/postgres/driver';
import { postgresSettings } from '@/lib/control/postgres/settings';
import { serviceInfo } from '@/scripts/services/index.mjs';

const server = serviceInfo('postgres');
let isWithin = false;

/** Tests in which `freshControl` gives Postgres. They are skipped if the run has no server. */
export function describeOnPostgres(name: string, define: () => unknown): void {
  if (!server) console.warn(`Skipping “${name}” on Postgres: there is no server. Use npm run with-services.`);
  describe.skipIf(!server)(`${name}, on Postgres`, async () => {
    isWithin = true;
    await define();
    isWithin = false;
  });
}

export const isDescribingPostgres = (): boolean => isWithin;

/** Names a schema that does not exist yet, and has to be quoted. */
export function freshSchemaUrl(): string {
  return `${server!.address}?schema=Test-${randomUUID()}`;
}

export async function dropSchema(url: string): Promise<void> {
  await asAdministrator(`DROP SCHEMA IF EXISTS ${pg.escapeIdentifier(postgresSettings(url).schema)} CASCADE`);
}

export function asAdministrator(sql: string, values?: unknown[]): Promise<pg.QueryResult> {
  return withOwnConnection(postgresSettings(server!.address), {}, (client) => client.query(sql, values));
}
