import { limits } from '@/lib/limits';
import type { SendOptions, SendResult, TopicInfo } from '@/lib/link';
import type { Origin } from '../datasets/dataset-store';
import type { TopicBatch } from '../engine/batch';

/** By partition. A missing one is at its start. */
export type Offsets = Record<number, number>;

/** Events as JSON, one to a line. One string crosses between processes far faster than many. */
export interface EventBlock {
  text: string;
  count: number;
}

export interface AppendOptions extends SendOptions {
  origin?: Origin;
}

export interface ReadOptions {
  /** Reading stops soon after this much. */
  bytes: number;
  /** How long to wait if there is nothing. */
  waitMs: number;
  signal: AbortSignal;
  /** Read nothing from these offsets on. They must be ones that a read has given. */
  until?: Offsets;
}

export interface Read {
  batches: TopicBatch[];
  /** The partitions that have more. */
  behind: number[];
}

export interface TopicLog {
  /** Differs between logs, so that checkpoints are never used with another log's offsets. */
  readonly identity: string;
  /** Stores all the events or none, in order, and resolves once they are durable. */
  append(topic: string, blocks: EventBlock[], options: AppendOptions): Promise<SendResult>;
  read(topic: string, from: Offsets, options: ReadOptions): Promise<Read>;
  /** Where the next records will go. */
  ends(topic: string): Promise<Offsets>;
  topics(): Promise<TopicInfo[]>;
  /** Deletes the topic's events. Its offsets go on from where they were. */
  empty(topic: string): Promise<void>;
  close(): Promise<void>;
}

export function toBlocks(records: object[]): EventBlock[] {
  const blocks: EventBlock[] = [];
  for (let next = 0; next < records.length;) {
    const lines: string[] = [];
    for (let size = 0; size < limits.topicBatchBytes && next < records.length; next++) {
      size += lines[lines.push(JSON.stringify(records[next])) - 1].length;
    }
    blocks.push({ text: lines.join('\n'), count: lines.length });
  }
  return blocks;
}

export function distance(from: Offsets, to: Offsets): number {
  return Object.entries(to).reduce(
    (sum, [partition, end]) => sum + Math.max(0, end - (from[Number(partition)] ?? 0)),
    0,
  );
}
