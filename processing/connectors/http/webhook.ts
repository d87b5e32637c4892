import type { z } from 'zod';
import type { webhook } from '@/lib/connectors/webhook';
import type { ConnectionOf } from '@/lib/definitions/connection';
import type { Shipper } from '../connector';

export async function openShipper(
  _settings: z.infer<typeof webhook.schema>,
  _connection: ConnectionOf<'http'>,
): Promise<Shipper> {
  throw new Error('Not built yet.');
}
