import { createHash } from 'node:crypto';
import type { ClassicLevel } from 'classic-level';
import type { Blobs } from '../../blobs';
import { under } from '../../level';
import { sortable } from '../../runtime/row-keys';
import { splitRow, type Header } from './stored-batch';

export interface TopicState {
  /** Batches before this have been deleted. */
  start: number;
  end: number;
  events: number;
}

export const NO_EVENTS: TopicState = { start: 0, end: 0, events: 0 };

export const keys = {
  topic: (topic: string): string => `topic|${topic}`,
  /** By the offset after its last, so the first key above an offset is the batch that holds it. */
  batch: (topic: string, next: number): string => `batch|${topic}|${sortable(next)}`,
  idempotency: (topic: string, key: string): string => `key|${topic}|${key}`,
  writer: (topic: string, writer: string): string => `writer|${topic}|${writer}`,
};

export const batchesOf = (topic: string): { gte: string; lt: string } => under(`batch|${topic}|`);

/** Hashed, because some file systems take names that differ in case for one. */
export const blobPrefix = (topic: string): string =>
  `${createHash('sha256').update(topic).digest('hex').slice(0, 16)}-`;
export const blobName = (topic: string, offset: number): string => blobPrefix(topic) + sortable(offset);

/** What the log is kept in. */
export interface Shelf {
  database: ClassicLevel;
  blobs: Blobs;
  stateOf(topic: string): TopicState;
  /** Writes rows together with the topic's state, in turn with the appends. Null deletes a row. */
  change(topic: string, rows: [string, string | null][], next: (state: TopicState) => TopicState): Promise<void>;
}

/** The batches that end after `offset`. */
export async function rowsAfter(
  database: ClassicLevel,
  topic: string,
  offset: number,
  limit: number,
): Promise<{ header: Header; text: string }[]> {
  return (await database.values({ gt: keys.batch(topic, offset), lt: batchesOf(topic).lt, limit }).all()).map(splitRow);
}
