export interface TopicPageRequest {
  /** `topic`, or `connection/topic` for one on another cluster. */
  topic: string;
  /** Default: `latest`, which gives the newest first. */
  from?: 'latest' | 'earliest';
  /** Default: 50. At most `limits.topicPageEventsMax`. */
  limit?: number;
  /** The `next` of the page before. */
  cursor?: string;
  /** Only events whose text or key holds this, in any case. */
  search?: string;
}

export interface TopicEvent {
  partition: number;
  offset: number;
  arrival: string;
  /** As it was sent, which need not be JSON. Null for a tombstone. */
  value: string | null;
  /** Why it could not be decoded. `value` is then Base64. */
  unreadable?: string;
  key?: string;
  headers?: Record<string, unknown>;
}

export interface TopicPage {
  events: TopicEvent[];
  /** Absent at the topic's end. A page can be short, or even empty, and still have one. */
  next?: string;
}

export interface WithdrawalRequest {
  topic: string;
  /** The `file.id` that each import was appended with. */
  files: string[];
  /** Only the events whose time is in [from, to), in epoch milliseconds. One with no readable time stays. */
  period?: { time: string; timeZone?: string; from: number; to: number };
  /** Go ahead even if the rebuilds lose history. */
  discardHistory?: boolean;
  /** Only say what would happen. It is refused just as the real one would be. */
  dryRun?: boolean;
}

export interface Withdrawn {
  events: number;
  /** The apps that read the topic, and those downstream, which are now being rebuilt. */
  apps: string[];
}

/** A definition that reads or writes a topic or a dataset. */
export interface User {
  kind: string;
  name: string;
}

export interface Stored {
  /** For a topic on a connection: `connection/topic`. */
  name: string;
  description?: string;
  /** Events or rows, and bytes on disk. Null where that is not known, as on a connection. */
  count: number | null;
  bytes: number | null;
  /** A span, such as `30d`. Absent if all is kept. */
  retention?: string;
  writers: User[];
  readers: User[];
}

export interface Storage {
  topics: Stored[];
  datasets: Stored[];
}

export interface ErasureRequest {
  field: string;
  value: string;
  /** All the fields to go by. Default: `field`, and those that apps make from it. */
  fields?: string[];
}

export interface Finding {
  kind: 'topic' | 'dataset';
  name: string;
  /** How many records have the value, or its hash, in one of the chosen fields. */
  records: number;
  /** The same for each field that has it, chosen or not. */
  byField: { field: string; records: number }[];
  /** How many other events have it within a longer text. They are not erased. */
  mentions: number;
}

export interface Findings {
  fields: string[];
  places: Finding[];
  /** The apps that read those topics or write those datasets. One that cannot be rebuilt has its rows deleted. */
  apps: { name: string; canRebuild: boolean }[];
  /** When this value was last erased. */
  erasedAt?: string;
}

export interface ErasedFrom {
  /** `queue`: what waited for an outside system. `control`: incidents or written texts. */
  kind: 'topic' | 'dataset' | 'state' | 'queue' | 'control';
  name: string;
  records: number;
  /** `withheld`: no reader here gets them again, but the log still has them. */
  how: 'removed' | 'withheld';
}

export interface Erasure {
  id: string;
  author: string;
  createdAt: string;
  /** One that was cut off is finished by erasing the value again. */
  state: 'running' | 'done' | 'cutOff';
  fields: string[];
  erased: ErasedFrom[];
  rebuilt: string[];
  /** Sentences that say where the value may still be. */
  notReached: string[];
}

export interface StorageCalls {
  storage(): Promise<Storage>;
  /** Applies every retention now, and does not wait for the sweeper. */
  sweep(): Promise<void>;
  findPerson(request: ErasureRequest): Promise<Findings>;
  /** Resolves once it has begun. */
  erasePerson(request: ErasureRequest, author: string): Promise<Erasure>;
  /** Newest first. */
  erasures(): Promise<Erasure[]>;
  readTopic(request: TopicPageRequest): Promise<TopicPage>;
  /**
   * Takes back, for good, events that the topic holds now, and rebuilds its readers. The same files can then be sent
   * again, under the same ids and keys. If a rebuild would lose history, it is refused with 409 and changes nothing.
   */
  withdrawEvents(request: WithdrawalRequest): Promise<Withdrawn>;
}
