import type { TopicReader } from '../topics/topic-log';

/** What several workers need beyond their shared parts. */
export interface Cluster {
  /** Work is placed in slots, and each slot has one owner. Just after a change two may think so; checkpoints settle it. */
  owns(slot: number): boolean;
  /** Joins the others. The listener is called whenever this worker's slots change. */
  join(listener: () => void): void;
  /** The private topic through which one run's events reach its shards. */
  shuffle(run: string, shards: number): Shuffle;
  close(): Promise<void>;
}

export interface Shuffle {
  /** One message for each shard. */
  send(messages: string[]): Promise<void>;
  reader(shard: number): TopicReader;
  trim(shard: number, before: number): Promise<void>;
  drop(): Promise<void>;
}
