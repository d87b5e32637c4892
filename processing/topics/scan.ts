import { limits } from '@/lib/limits';
import { Problem } from '@/lib/problem';
import type { TopicBatch, TopicRecord } from '../engine/batch';
import { OffsetSet } from './offset-set';
import { distance, type Offsets, type TopicLog, type TopicReader } from './topic-log';

const WAIT_MS = 200;
const EMPTY_READS_MAX = 50;

/** The batches in [from, until). A partition that `until` does not name is not read. */
export async function* batchesBetween(reader: TopicReader, from: Offsets, until: Offsets): AsyncGenerator<TopicBatch> {
  const offsets = { ...from };
  const options = { bytes: limits.topicBatchBytes, waitMs: WAIT_MS, signal: new AbortController().signal, until };
  for (let emptyReads = 0; distance(offsets, until) > 0;) {
    const { batches } = await reader.read(offsets, options);
    emptyReads = batches.length > 0 ? 0 : emptyReads + 1;
    if (emptyReads > EMPTY_READS_MAX) throw new Problem(503, 'The topic did not give the events that it holds.');
    for (const batch of batches) {
      offsets[batch.partition] = batch.next;
      yield batch;
    }
  }
}

/** Reads all that the topic holds now, and gives the offsets of the records that `pick` takes from each batch. */
export async function findOffsets(
  log: TopicLog,
  topic: string,
  pick: (batch: TopicBatch) => TopicRecord[],
): Promise<OffsetSet> {
  const found = new OffsetSet();
  const [starts, ends] = [await log.starts(topic), await log.ends(topic)];
  const reader = log.reader(topic);
  try {
    for await (const batch of batchesBetween(reader, starts, ends))
      for (const { offset } of pick(batch)) found.add(batch.partition, offset);
  } finally {
    await reader.close();
  }
  return found;
}
