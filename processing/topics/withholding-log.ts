import type { SendResult, TopicInfo } from '@/lib/link';
import type { TopicBatch } from '../engine/batch';
import type { OffsetSet } from './offset-set';
import type { AppendOptions, EventBlock, TopicLog, TopicReader } from './topic-log';
import { listWithholdings, timesWithdrawn } from './withholdings';

/** Only records go. A batch keeps its offsets, its file and its origin, so holds and the check for repeats are as before. */
function without(withheld: OffsetSet[], batch: TopicBatch): TopicBatch {
  const { partition, records, next } = batch;
  const within = withheld.filter((offsets) => offsets.firstFrom(partition, records[0]?.offset ?? next) < next);
  if (within.length === 0) return batch;
  return { ...batch, records: records.filter(({ offset }) => !within.some((set) => set.has(partition, offset))) };
}

/** The log, less what has been withdrawn or erased. `prefix` makes a topic's name its address. */
export function withholding(log: TopicLog, prefix = ''): TopicLog {
  async function withheldIn(topic: string): Promise<OffsetSet[]> {
    const held = (await listWithholdings(prefix + topic)).filter(({ offsets }) => !offsets.isEmpty);
    const identity = held.length > 0 && (await log.identity());
    return held.filter((each) => each.log === identity).map(({ offsets }) => offsets);
  }

  /** It looks once. Whoever withholds more also rebuilds the apps, which gives them new readers on every worker. */
  function reader(topic: string, takesPartition?: (partition: number) => boolean): TopicReader {
    const whole = log.reader(topic, takesPartition);
    let withheld: OffsetSet[] | undefined;
    return {
      async read(from, options) {
        const sets = (withheld ??= await withheldIn(topic));
        const read = await whole.read(from, options);
        return sets.length === 0 ? read : { ...read, batches: read.batches.map((batch) => without(sets, batch)) };
      },
      close: () => whole.close(),
    };
  }

  /** A file that was withdrawn gets new keys, so that it is no repeat when it comes again. */
  async function append(topic: string, blocks: EventBlock[], options: AppendOptions): Promise<SendResult> {
    const { file, idempotencyKey } = options;
    const times = file && idempotencyKey !== undefined ? await timesWithdrawn(prefix + topic, file.id) : 0;
    return log.append(topic, blocks, times ? { ...options, idempotencyKey: `${idempotencyKey}\n${times}` } : options);
  }

  async function topics(): Promise<TopicInfo[]> {
    const counted = (await log.topics()).map(async (info) => {
      const withheld = await withheldIn(info.name);
      const starts = withheld.length > 0 ? await log.starts(info.name) : {};
      return { ...info, events: withheld.reduce((left, offsets) => left - offsets.count(starts), info.events) };
    });
    return (await Promise.all(counted)).filter(({ events }) => events > 0);
  }

  return {
    reader,
    append,
    topics,
    identity: log.identity.bind(log),
    encode: log.encode.bind(log),
    ends: log.ends.bind(log),
    starts: log.starts.bind(log),
    fileIdIn: log.fileIdIn.bind(log),
    showProgress: log.showProgress.bind(log),
    sizes: log.sizes.bind(log),
    deleteBefore: log.deleteBefore.bind(log),
    remove: log.remove?.bind(log),
    empty: log.empty.bind(log),
    close: log.close.bind(log),
  };
}
