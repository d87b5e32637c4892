import type { RejectedEvent } from '@/lib/link';
import type { CheckpointReader } from '../checkpoints/checkpoint-store';
import { sortable, under } from '../level';

const PREFIX = '!rejected|';

export const rejectedKey = (position: number): string => PREFIX + sortable(position);

export async function readRejected(checkpoints: CheckpointReader, limit: number): Promise<RejectedEvent[]> {
  const { gte: from, lt: to } = under(PREFIX);
  return (await checkpoints.scan({ from, to, limit, reverse: true })).map(
    ([, json]) => JSON.parse(json) as RejectedEvent,
  );
}
