import type { Connection } from '@/lib/definitions/connection';
import type { Source } from '@/lib/definitions/source';
import type { Json } from '@/lib/query/schema';

/** Something that only one type of source has to say, such as how much log its slot holds. */
export interface SourceFact {
  label: string;
  value: string | number;
  /** For a number. Without it, the number is a count. */
  unit?: 'bytes';
}

export interface SourceStatus {
  name: string;
  type: Source['type'];
  topic: string;
  /** `retrying`: a service fails and is tried again. `stopped`: needs a person. Both come with `error`. */
  state: 'running' | 'paused' | 'retrying' | 'stopped';
  error?: string;
  /** How many events it has put on topics. */
  sent: number;
  /** When it last did. */
  lastEvent: string | null;
  facts: SourceFact[];
  /** What it passed over or advises, such as a file that cannot be read. The source goes on. */
  warnings: string[];
}

export interface SourceTrial {
  /** One sentence. */
  found: string;
  /** A few of the events that it would send. */
  samples: Json[];
  warnings: string[];
}

/** A replication slot that no source needs any more, and that is still holding a database's log. */
export interface LeftSlot {
  slot: string;
  connection: string;
  /** Why it has not been dropped yet. */
  error: string;
}

export interface ConnectorCalls {
  /** The connection need not be saved. Changes nothing there, and rejects with a 422 that says what is wrong. */
  testConnection(connection: Connection): Promise<{ found: string }>;
  /** Likewise for a source, whose connection must be saved. */
  testSource(source: Source): Promise<SourceTrial>;
  /** With the facts that have to be asked of the outside system. */
  sourceStatus(name: string): Promise<SourceStatus>;
  /** Asks no outside system, so it is quick even when one is down. */
  sourceStatuses(): Promise<SourceStatus[]>;
  leftSlots(): Promise<LeftSlot[]>;
}
