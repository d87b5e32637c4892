import type { AppCounts } from '@/lib/link';
import { startingClock, type Clock } from './clock';
import { byQueue, type ByQueue } from './timers';

/** The part of an app's state that every step changes, and every checkpoint holds whole. */
export interface Progress {
  /** By partition: where to read next. */
  offsets: Record<number, number>;
  counts: AppCounts;
  lost: number;
  drops: Record<string, number>;
  /** By egress: how many records it has sent, or has in its dataset. */
  sent: Record<string, number>;
  /** How many timeseries events have left the ingress. */
  events: number;
  /** By operation: how many of those came before it was added, and how many of its summaries are open. */
  operations: { eventsBefore: number; open: number }[];
  /** The arrival of the latest events that were history. */
  historyUpTo: number;
  clock: Clock;
  earliestTimer: ByQueue<string | null>;
  /** How many summaries have been opened. Each is numbered by this. */
  summaries: number;
  /** By operation: the end of the latest window that has been forgotten. */
  forgottenUpTo: Record<number, number>;
}

export function startingProgress(): Progress {
  return {
    offsets: {},
    counts: { received: 0, processed: 0, filtered: 0, duplicate: 0, rejected: 0 },
    lost: 0,
    drops: {},
    sent: {},
    events: 0,
    operations: [],
    historyUpTo: 0,
    clock: startingClock(),
    earliestTimer: byQueue(() => null),
    summaries: 0,
    forgottenUpTo: {},
  };
}

export function addTo(counts: Record<string, number>, name: string, count: number): void {
  counts[name] = (counts[name] ?? 0) + count;
}
