import type { ConnectionOf } from '@/lib/definitions/connection';

export async function testConnection(_connection: ConnectionOf<'folder'>): Promise<string> {
  throw new Error('Not built yet.');
}
