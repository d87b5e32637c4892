import type { Shuffle } from '../cluster/cluster';
import type { TopicBatch } from '../engine/batch';
import type { Offsets, Read, ReadOptions, TopicReader } from '../topics/topic-log';
import type { Input } from './input';
import { NeedsPerson } from './supervised';
import { occasionally } from '../wait';

const TRIM_MS = 30_000;

/**
 * A shard's share of each of the topic's batches, as routers sent it. Routers repeat themselves after a failure, and
 * since every share keeps the topic's own offsets, whatever is below those already read is dropped here.
 */
export class ShuffleInput implements Input {
  private readonly reader: TopicReader;
  /** Runs ahead of `cursor` while records beyond a mark are being passed over, to be read again later. */
  private position: number;
  private until?: Offsets;
  readonly committed: (cursor: number) => void;

  constructor(
    shuffle: Shuffle,
    private readonly shard: number,
    public cursor: number,
    private readonly ends: () => Promise<Offsets>,
  ) {
    this.reader = shuffle.reader(shard);
    this.position = cursor;
    this.committed = occasionally(TRIM_MS, (before: number) => shuffle.trim(shard, before));
  }

  async read(from: Offsets, options: ReadOptions): Promise<Read> {
    if (JSON.stringify(options.until) !== JSON.stringify(this.until))
      [this.position, this.until] = [this.cursor, options.until];
    const read = await this.reader.read({ [this.shard]: this.position }, { ...options, until: undefined });
    const reached = { ...from };
    const batches: TopicBatch[] = [];
    for (const { records, next, lost } of read.batches) {
      if (lost) throw new NeedsPerson('Events on their way between the app’s workers were deleted. Rebuild the app.');
      let isAllTaken = this.position === this.cursor;
      for (const share of records.flatMap(({ value }) => JSON.parse(value!) as TopicBatch[])) {
        const { partition } = share;
        const [first, end] = [
          reached[partition] ?? 0,
          Math.min(share.next, this.until ? (this.until[partition] ?? 0) : Infinity),
        ];
        isAllTaken &&= end === share.next;
        if (end <= first) continue;
        batches.push({
          ...share,
          records: share.records.filter(({ offset }) => offset >= first && offset < end),
          next: end,
        });
        reached[partition] = end;
      }
      this.position = next;
      if (isAllTaken) this.cursor = next;
    }
    // A partition whose router is slow or dead is behind, not idle, so it holds event time back.
    const behind = Object.entries(await this.ends()).flatMap(([partition, end]) =>
      (reached[Number(partition)] ?? 0) < end ? Number(partition) : [],
    );
    return { batches, behind };
  }

  close(): Promise<void> {
    return this.reader.close();
  }
}
