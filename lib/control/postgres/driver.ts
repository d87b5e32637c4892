// Every call to Postgres goes through these two classes, so this is the one place where a failure becomes a
// `ServiceDown`. Prisma passes errors that it does not know on unchanged, from queries and transactions alike.
import pg from 'pg';
import type { PostgresSettings } from '@/lib/control/postgres/settings';
import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import { ServiceDown } from '@/lib/service-down';

/** SQLSTATEs: connection lost, out of resources, shut down or timed out, I/O error, now a standby, idle too long. */
const OUTAGE = /^(08|53|57|58|25006|25P03)/;
const NUL_IN_TEXT = '22021';
/** A server that is alive reports its own time-out first. */
const SILENCE_MS = limits.postgresStatementMs + 2000;

type Query = [query: string | pg.QueryConfig, values?: unknown[]];

class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super(config);
    // Unheard, this would end the process. The next query on the connection reports it.
    this.on('error', () => undefined);
  }

  // @ts-expect-error Of the driver's overloads, only those that give a promise are used.
  override async query(...query: Query): Promise<pg.QueryResult> {
    try {
      return await super.query(...query);
    } catch (error) {
      if (error instanceof pg.DatabaseError && !OUTAGE.test(error.code ?? '')) {
        throw error.code === NUL_IN_TEXT ? new Problem(400, 'Text cannot hold the NUL character.') : error;
      }
      // What state it is in is unknown, so it must not be used again.
      void this.end();
      throw new ServiceDown('Postgres', error);
    }
  }
}

class Pool extends pg.Pool {
  override async connect(): Promise<pg.PoolClient> {
    try {
      return await super.connect();
    } catch (error) {
      throw error instanceof ServiceDown ? error : new ServiceDown('Postgres', error);
    }
  }

  // @ts-expect-error As above.
  override async query(...query: Query): Promise<pg.QueryResult> {
    const client = await this.connect();
    try {
      return await client.query(...query);
    } finally {
      client.release();
    }
  }
}

/** Connects on first use, and again after any failure. */
export function createPool({ url, schema }: PostgresSettings, overrides: pg.PoolConfig = {}): pg.Pool {
  const pool = new Pool({
    Client: Client as unknown as typeof pg.Client,
    connectionString: url,
    fallback_application_name: 'streamgauge',
    max: limits.postgresConnectionsMax,
    connectionTimeoutMillis: limits.postgresConnectMs,
    query_timeout: SILENCE_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: SILENCE_MS,
    onConnect: (client) =>
      client.query(`
        SET search_path = ${pg.escapeIdentifier(schema)};
        SET statement_timeout = ${limits.postgresStatementMs};
        -- Frees the locks of a process that froze.
        SET idle_in_transaction_session_timeout = ${limits.controlWaitMs};
        SET default_transaction_isolation = 'read committed';
        -- Statistics lag behind a growing run, and the planner would sort all its timers to find the first.
        SET enable_seqscan = off;
        SET enable_bitmapscan = off;
        SET jit = off`),
    ...overrides,
  });
  // The pool has already let go of the idle connection that broke.
  return pool.on('error', () => undefined) as unknown as pg.Pool;
}

/** Lends a connection outside any shared pool, and closes it afterwards, which rolls back whatever is unfinished. */
export async function withOwnConnection<T>(
  settings: PostgresSettings,
  overrides: pg.PoolConfig,
  use: (client: pg.ClientBase) => Promise<T>,
): Promise<T> {
  const client = await createPool(settings, overrides).connect();
  try {
    return await use(client);
  } finally {
    client.release(true);
  }
}
