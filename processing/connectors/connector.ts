import type { Connection } from '@/lib/definitions/connection';
import type { Source } from '@/lib/definitions/source';
import type { Fields, Value } from '@/lib/records/value';
import type { Services } from '../runtime/services';
import type { Turn } from '../runtime/supervised';

export interface SourceJob<Of extends Source = Source, Through = Connection | undefined> {
  services: Services;
  /** The id of its definition. */
  id: string;
  source: Of;
  connection: Through;
  turn: Turn;
}

/** Records that leave together: one file, call or message. If it is sent again, all of it is the same. */
export interface Shipment {
  /** Unique, safe in a file name, and sorts in the order of sending. */
  id: string;
  /** When its first record was made. */
  time: number;
  records: Fields[];
}

export interface Shipper {
  /** A shipment leaves when it has this many records or bytes of JSON, or when its first has waited this long. */
  roll: { count: number; bytes: number; waitMs: number };
  /** A failure is tried again for ever, unless it is `Refused`. Its message is shown to users. */
  send(shipment: Shipment, signal: AbortSignal): Promise<void>;
  close?(): Promise<void>;
}

/** The other side will never take this, so it is set aside with the reason, and what follows goes on. */
export class Refused extends Error {}

export interface Enricher {
  /** One for each question, in order. An `Error` is a failure, which is `Refused` if asking again cannot help. */
  answer(questions: Value[], signal: AbortSignal, arrivals?: number[]): Promise<(Value | Error)[]>;
}
