import pg from 'pg';
import type { PostgresConnection } from '@/lib/connectors/postgres';
import { reveal } from '@/lib/control/secrets';
import { limits } from '@/lib/limits';
import { messageOf } from '@/lib/problem';

export const APPLICATION = 'streamgauge_capture';

/** Values are spelled one way whatever the server's defaults, and a long snapshot is neither cut off nor filtered. */
const SETTINGS = [
  ...['TimeZone=UTC', 'DateStyle=ISO', 'IntervalStyle=iso_8601', 'extra_float_digits=3', 'bytea_output=hex'],
  ...['statement_timeout=0', 'idle_in_transaction_session_timeout=0', 'idle_session_timeout=0', 'row_security=off'],
];

interface Use {
  signal: AbortSignal;
  replication?: boolean;
}

/** The signal cuts the connection, and so ends whatever it waits for. */
export async function withClient<Result>(
  { host, port, database, user, password, tls, ca }: PostgresConnection,
  { signal, replication }: Use,
  work: (client: pg.Client) => Promise<Result>,
): Promise<Result> {
  // The driver takes whatever is left out from PG* variables and ~/.pgpass, which are not this connection's to use.
  const client = new pg.Client({
    ...{ host, port, database, user, replication: replication ? 'database' : 'false' },
    password: () => (password ? reveal(password) : Promise.reject(new Error('it asks for a password.'))),
    ssl: tls !== 'off' && { ca: typeof ca === 'object' ? await reveal(ca) : ca, rejectUnauthorized: tls === 'verify' },
    options: SETTINGS.map((setting) => `-c ${setting}`).join(' '),
    application_name: APPLICATION,
    connectionTimeoutMillis: limits.postgresConnectMs,
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
  });
  // The query that is running, or the next, fails too.
  client.on('error', () => {});
  const cut = (): void => void client.connection.stream.destroy();
  signal.throwIfAborted();
  signal.addEventListener('abort', cut);
  try {
    await client.connect().catch((error: unknown) => {
      throw new Error(`Cannot connect to Postgres at ${host}:${port}: ${explain(error)}`);
    });
    return await work(client);
  } finally {
    signal.removeEventListener('abort', cut);
    // Says goodbye, but does not wait for a server that may be gone.
    void client.end();
    setImmediate(cut);
  }
}

function explain(error: unknown): string {
  const message = messageOf(error instanceof AggregateError ? error.errors[0] : error);
  if (message.includes('does not support SSL'))
    return 'it does not offer TLS. On a network that you trust, say tls: off.';
  return /certificate/i.test(message) ? `${message}. Give its authority’s certificate as ca.` : message;
}
