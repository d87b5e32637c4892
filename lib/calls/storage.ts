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
  /** The apps that read the topic, and are now being rebuilt. */
  apps: string[];
}

export interface StorageCalls {
  readTopic(request: TopicPageRequest): Promise<TopicPage>;
  /**
   * Takes back, for good, events that the topic holds now, and rebuilds its readers. The same files can then be sent
   * again, under the same ids and keys. If a rebuild would lose history, it is refused with 409 and changes nothing.
   */
  withdrawEvents(request: WithdrawalRequest): Promise<Withdrawn>;
}
