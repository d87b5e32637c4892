import type { Value } from '@/lib/records/value';
import type { Zone } from '@/lib/time/zone';

/** The distinct values that one aggregate of one summary has seen. They are state rows of their own. */
export interface Members {
  /** Whether the value is new. `position` is how many there were. */
  add(value: string, position: number): boolean;
  /** Removes and gives the values. Only for summaries that can merge or be forgotten. */
  take(count: number): string[];
}

export interface Intake {
  time: number;
  zone: Zone;
  members(): Members;
}

/** A running computation. Its state is JSON, starts as null, and is replaced and never changed in place. */
export interface Aggregator<State = unknown> {
  add(state: State | null, value: NonNullable<Value>, intake: Intake): State;
  /** For sessions that an event joins together. */
  merge(state: State, other: State): State;
  result(state: State, share: number): Value;
  /** The result over no values. */
  empty?: Value;
  isEstimate?(state: State): boolean;
}
