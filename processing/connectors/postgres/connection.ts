import type { PostgresConnection } from '@/lib/connectors/postgres';
import { limits } from '@/lib/limits';
import { checkServer } from './checks';
import { withClient } from './client';

export function testConnection(connection: PostgresConnection): Promise<string> {
  return withClient(connection, { signal: AbortSignal.timeout(limits.connectorTestMs) }, async (client) => {
    const { version } = await checkServer(client);
    return `Postgres ${version} is ready for change capture in the database ${connection.database}.`;
  });
}
