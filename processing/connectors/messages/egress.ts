import type { z } from 'zod';
import type { message } from '@/lib/connectors/message';
import type { ConnectionOf } from '@/lib/definitions/connection';
import type { Shipper } from '../connector';

export async function openShipper(
  _settings: z.infer<typeof message.schema>,
  _connection: ConnectionOf<'slack' | 'teams' | 'smtp'>,
): Promise<Shipper> {
  throw new Error('Not built yet.');
}
