import type { RejectedEvent } from '@/lib/link';
import type { CheckpointStore } from '../checkpoints/checkpoint-store';
import { partId, type AppRun } from './runs';

const PREFIX = '!rejected|';

export const rejectedKey = (position: number): string => PREFIX + position.toString(16).padStart(14, '0');

/** Newest first. */
export async function readRejected(store: CheckpointStore, run: AppRun, limit: number): Promise<RejectedEvent[]> {
  const range = { from: PREFIX, to: `${PREFIX}~`, limit, reverse: true };
  const shards = await Promise.all(run.marks.map((_, shard) => store.read(partId(run, `shard${shard}`)).scan(range)));
  const events = shards.flat().map(([, json]) => JSON.parse(json) as RejectedEvent);
  return events.sort((a, b) => Date.parse(b.arrival) - Date.parse(a.arrival)).slice(0, limit);
}
