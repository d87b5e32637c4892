import type { ConnectionOf } from '@/lib/definitions/connection';

export async function testConnection(_connection: ConnectionOf<'s3'>): Promise<string> {
  throw new Error('Not built yet.');
}
