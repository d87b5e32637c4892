import type { z } from 'zod';
import type { files } from '@/lib/connectors/files-egress';
import type { ConnectionOf } from '@/lib/definitions/connection';
import type { Shipper } from '../connector';

export async function openShipper(
  _settings: z.infer<typeof files.schema>,
  _connection: ConnectionOf<'folder' | 's3' | 'gcs'>,
): Promise<Shipper> {
  throw new Error('Not built yet.');
}
