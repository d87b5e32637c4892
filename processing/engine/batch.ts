import type { FilePart } from '@/lib/link';
import type { Fields } from '@/lib/records/value';

export interface TopicRecord {
  offset: number;
  /** JSON text, or whatever was sent in its place. */
  value: string;
  /** Where it differs from the batch's. */
  arrival?: number;
  key?: string | null;
  headers?: Fields;
}

/** Records of one partition that were stored together. Event time moves between batches, never inside one. */
export interface TopicBatch {
  partition: number;
  arrival: number;
  file?: FilePart;
  records: TopicRecord[];
  /** The offset to read from next. */
  next: number;
}
