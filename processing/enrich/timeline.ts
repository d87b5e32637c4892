import type { Lookup } from '@/lib/connectors/lookup';
import { textOf, type Fields, type Value } from '@/lib/records/value';

/** The rows of one key, oldest first. It is whole from `from` up to `to`, and has the last row before that. */
export interface Timeline {
  from: number;
  to: number;
  times: number[];
  rows: Fields[];
  /** The time of the key's latest row, here or not. */
  newest: number;
}

/** What is asked of a dataset. Keys compare as text. */
export interface Wanted {
  key: string;
  values: Value[];
  time: number;
}

export function keyOf(values: Value[], count: number): string {
  return count === 1
    ? textOf(values[0] ?? '')
    : JSON.stringify(values.slice(0, count).map((value) => textOf(value ?? '')));
}

/** Reads the questions that the step's `compile` makes. */
export function wantedBy({ match, asOf }: Lookup, questions: Value[]): Wanted[] {
  const count = Object.keys(match).length;
  return (questions as Value[][]).map((values) => ({
    key: keyOf(values, count),
    values,
    time: asOf ? (values[count] as number) : Infinity,
  }));
}

export const covers = ({ from, to }: Timeline, time: number): boolean => time >= from && (time < to || to === Infinity);

/** The latest row that is not after the time. */
export function rowAt({ times, rows }: Pick<Timeline, 'times' | 'rows'>, time: number): Fields | null {
  let [early, late] = [0, times.length];
  while (early < late) {
    const middle = (early + late) >> 1;
    if (times[middle] <= time) early = middle + 1;
    else late = middle;
  }
  return early > 0 ? rows[early - 1] : null;
}

/** Whether a lookup takes this field of a row. */
export function takesField({ fields }: Lookup, name: string): boolean {
  return fields ? fields.some((taken) => name === taken || name.startsWith(`${taken}.`)) : name !== '_overflow';
}
