import type { Program } from '@/lib/apps/program';
import { isHistory, type TopicBatch } from './batch';
import { prepare, type PreparedBatch } from './prepare';

/** A batch, or a part of a large one. */
export interface Piece extends PreparedBatch {
  /** Set where a batch begins and ends, which is where time moves: the partitions that are behind at that point. */
  before?: number[];
  after?: number[];
}

/** Few enough that a slice's events are garbage before the collector has had to copy them. */
const SLICE_RECORDS = 500;

const SLICE_UPDATES = 20_000;

/** Hopping windows multiply what an event changes. */
function sliceRecordsOf({ operations }: Program): number {
  const updates = operations.reduce(
    (sum, { window }) => sum + (window?.type === 'periods' ? window.size.ms / window.starts.size.ms : 1),
    0,
  );
  return Math.min(SLICE_RECORDS, Math.ceil(SLICE_UPDATES / updates));
}

/** Runs the stateless half over the batches, a slice at a time. A slice is all history or none.
 * `behind` lists the partitions that have more. */
export function* slicesOf(
  program: Program,
  batches: TopicBatch[],
  behind: number[],
  sliceRecords = sliceRecordsOf(program),
): Generator<Piece[]> {
  const lastBatch = new Map(batches.map((batch) => [batch.partition, batch]));
  const unread = new Set([...behind, ...lastBatch.keys()]);
  let slice: Piece[] = [];
  let size = 0;
  for (const batch of batches) {
    const { partition, records } = batch;
    if (slice.length > 0 && isHistory(slice[0]) !== isHistory(batch)) {
      yield slice;
      [slice, size] = [[], 0];
    }
    const movesTime = !batch.isReplay;
    // The quiet before a batch passes first, just as it did, or would have, while the app was waiting for it.
    const before = unread.size > 1 || batch.isReadTime ? [...unread] : [];
    if (lastBatch.get(partition) === batch && !behind.includes(partition)) unread.delete(partition);
    for (let from = 0; from === 0 || from < records.length; from += sliceRecords) {
      const [isFirst, following] = [from === 0, records[from + sliceRecords]];
      const part = {
        ...batch,
        records: records.slice(from, from + sliceRecords),
        next: following?.offset ?? batch.next,
        lost: isFirst ? batch.lost : 0,
      };
      slice.push({
        ...prepare(program, part),
        before: isFirst && movesTime ? before : undefined,
        after: following || !movesTime ? undefined : [...unread],
      });
      size += part.records.length;
      if (size < sliceRecords) continue;
      yield slice;
      [slice, size] = [[], 0];
    }
  }
  if (slice.length > 0) yield slice;
}
