import type { TopicBatch } from '../engine/batch';
import type { Offsets, Read, ReadOptions, TopicReader } from '../topics/topic-log';
import { PARTITIONS_PER_TOPIC, offsetsOfTopic } from './inputs';
import { runOfPart } from './runs';

export interface MergedTopic {
  name: string;
  /** Its records go before all the others', whenever they arrived. */
  isFirst: boolean;
  /** The runs whose records are passed over. */
  skips: string[];
  open(): TopicReader;
}

/** One topic's side of the merge. */
class Lane {
  /** Read and not yet given out, with the partitions that had more. */
  batches: TopicBatch[] = [];
  behind: number[] = [];
  private until = '';
  private readonly reader: TopicReader;
  /** A second reader, since a wait on one topic goes on while another's records are read. */
  private watcher?: TopicReader;
  private watching?: Promise<void>;

  constructor(
    readonly topic: MergedTopic,
    private readonly index: number,
  ) {
    this.reader = topic.open();
  }

  async fill(from: Offsets, options: ReadOptions): Promise<void> {
    const until = options.until && offsetsOfTopic(options.until, this.index);
    if (this.batches.length > 0 && this.until === JSON.stringify(until ?? null)) return;
    const read = await this.reader.read(offsetsOfTopic(from, this.index), { ...options, until, waitMs: 0 });
    const first = this.index * PARTITIONS_PER_TOPIC;
    const { name, skips } = this.topic;
    this.until = JSON.stringify(until ?? null);
    this.behind = read.behind.map((partition) => first + partition);
    this.batches = read.batches.map((batch) => {
      const { arrival, next, lost, writer, isReadTime } = batch;
      const partition = first + batch.partition;
      const isSkipped = writer !== undefined && skips.includes(runOfPart(writer));
      return isSkipped
        ? { partition, arrival, isReadTime, next, lost, records: [] }
        : { ...batch, partition, topic: name };
    });
  }

  /** Resolves when there may be more. A failure is left for the next read to meet. */
  watch(from: Offsets, { waitMs, signal }: ReadOptions): Promise<void> {
    const done = (): void => (this.watching = undefined);
    this.watcher ??= this.topic.open();
    return (this.watching ??= this.watcher
      .read(offsetsOfTopic(from, this.index), { bytes: 1, waitMs, signal })
      .then(done, done));
  }

  async close(): Promise<void> {
    await this.watching;
    await Promise.all([this.reader.close(), this.watcher?.close()]);
  }
}

/** Reads several topics in the order in which their records arrived, so that a rebuild sees what the first run did. */
export class MergedReader implements TopicReader {
  private readonly lanes: Lane[];

  constructor(topics: MergedTopic[]) {
    this.lanes = topics.map((topic, index) => new Lane(topic, index));
  }

  async read(from: Offsets, options: ReadOptions): Promise<Read> {
    const read = await this.readNow(from, options);
    if (read.batches.length > 0 || options.waitMs === 0) return read;
    await Promise.race(this.lanes.map((lane) => lane.watch(from, options)));
    return this.readNow(from, options);
  }

  async close(): Promise<void> {
    await Promise.all(this.lanes.map((lane) => lane.close()));
  }

  private async readNow(from: Offsets, options: ReadOptions): Promise<Read> {
    const { lanes } = this;
    await Promise.all(lanes.map((lane) => lane.fill(from, options)));
    const rank = ({ topic, batches }: Lane): number => (topic.isFirst ? -1 : batches[0].arrival);
    const batches: TopicBatch[] = [];
    for (;;) {
      const waiting = lanes.filter((lane) => lane.batches.length > 0);
      if (waiting.length === 0) break;
      const lane = waiting.reduce((earliest, other) => (rank(other) < rank(earliest) ? other : earliest));
      batches.push(lane.batches.shift()!);
      // What it has yet to read could be next.
      if (lane.batches.length === 0 && lane.behind.length > 0) break;
    }
    const behind = lanes.flatMap((lane) => [...lane.behind, ...lane.batches.map(({ partition }) => partition)]);
    return { batches, behind: [...new Set(behind)] };
  }
}
