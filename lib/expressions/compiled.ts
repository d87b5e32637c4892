import type { Fields, Value } from '@/lib/records/value';
import type { WorkingCalendar } from '@/lib/time/working-hours';
import type { Zone } from '@/lib/time/zone';

/** What an expression is evaluated on. */
export interface Scope {
  record: Fields;
  /** What `NOW()` gives. In an app it is the event's arrival, so that a replay agrees. */
  now: number;
  /** `_topic`, `_key` and `_headers`, which can be read but are not stored. */
  envelope?: Fields;
  /** The summary that `SUMMARY` reads. */
  summary?: Fields;
  /** The results of the aggregates, in the order in which they were compiled. */
  aggregates?: Value[];
}

export type Evaluate<Result = Value> = (scope: Scope) => Result;

/** What is known of a value before any event is seen. */
export type StaticType = 'number' | 'text' | 'time' | 'boolean' | 'any';

export interface Compiled {
  evaluate: Evaluate;
  type: StaticType;
  text: string;
  /** Set if the value is the same for every event. */
  constant?: { value: Value };
}

export interface Environment {
  zone: Zone;
  calendar?: WorkingCalendar;
  /** Keyed with the installation's secret. */
  hash(text: string): string;
}

export interface Compilation extends Environment {
  /** Set once anything compiled here could reject an event. */
  canReject: boolean;
}

export interface FunctionSpec {
  /** The least and the most arguments. */
  arity: [number, number];
  /** Not to be worked out ahead, even when the arguments are constants. */
  varies?: true;
  compile(args: Compiled[], compilation: Compilation): Pick<Compiled, 'evaluate' | 'type'>;
}

export type FunctionTable = Record<string, FunctionSpec>;
