import type { ConnectionOf } from '@/lib/definitions/connection';
import type { SourceOf } from '@/lib/definitions/source';
import type { SourceJob } from '../connector';

export async function runSource(_job: SourceJob<SourceOf<'postgres'>, ConnectionOf<'postgres'>>): Promise<void> {
  throw new Error('Not built yet.');
}
