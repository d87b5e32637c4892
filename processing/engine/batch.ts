import type { FilePart } from '@/lib/link';
import type { Fields } from '@/lib/records/value';

export interface TopicRecord {
  offset: number;
  /** JSON text, or whatever was sent in its place. Null for a tombstone. */
  value: string | null;
  /** Why the value could not be decoded. It is then given as Base64. */
  unreadable?: string;
  /** Where it differs from the batch's. */
  arrival?: number;
  key?: string | null;
  headers?: Fields;
}

export interface BatchOrigin {
  writer: string;
  /** Rises with each of the writer's writes. */
  sequence: number;
  /** The writer is an `Idempotency-Key`, so it has one write, and any other is a repeat. */
  isKey: boolean;
  /** The offset that the write's first record would have, if it ran unbroken up to these. */
  base: number;
}

/** Records of one partition that were stored together. Event time moves between batches, never inside one. */
export interface TopicBatch {
  partition: number;
  /** For an app that reads several. */
  topic?: string;
  arrival: number;
  /** `arrival` is only when it was read, so it says nothing of whether the partition was quiet before it. */
  isReadTime?: boolean;
  file?: FilePart;
  records: TopicRecord[];
  /** The offset to read from next. */
  next: number;
  /** Where a log can hold a write twice: which write these records are part of. */
  origin?: BatchOrigin;
  /** The app's shard or the source that wrote them, if one did. */
  writer?: string;
  /** They were there before the app, or it has read them in an earlier run. */
  isPast?: boolean;
  /** They were rejected once, and are being given again, so they say nothing of where the app has read to. */
  isReplay?: boolean;
  /** How many offsets before these were deleted unread. */
  lost?: number;
  /** For a shard's share of a batch: the newest event time in the whole of it. */
  newest?: number | null;
}

export const isHistory = ({ isPast, file }: Pick<TopicBatch, 'isPast' | 'file'>): boolean =>
  Boolean(isPast || file?.history);
