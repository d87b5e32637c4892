import type { ConnectionOf } from '@/lib/definitions/connection';

export async function testConnection(_connection: ConnectionOf<'gcs'>): Promise<string> {
  throw new Error('Not built yet.');
}
