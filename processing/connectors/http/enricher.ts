import type { z } from 'zod';
import type { http } from '@/lib/connectors/http-enrich';
import type { ConnectionOf } from '@/lib/definitions/connection';
import type { Enricher } from '../connector';

export async function openEnricher(
  _settings: z.infer<typeof http.schema>,
  _connection: ConnectionOf<'http'>,
): Promise<Enricher> {
  throw new Error('Not built yet.');
}
