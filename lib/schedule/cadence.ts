import { Periods } from '@/lib/time/periods';
import { parseSpan } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';

/** The moments at which something runs. */
export interface Cadence {
  /** The last one that is not after `time`. */
  upTo(time: number): number;
  /** The first one after `time`. */
  after(time: number): number;
}

/** The ends of periods, which are cut as a query's buckets are. */
export function periodEnds(every: string, timeZone: string): Cadence {
  const periods = new Periods(parseSpan(every)!, Zone.named(timeZone));
  return {
    upTo: (time) => periods.start(periods.keyAt(time)),
    after(time) {
      let key = periods.step(periods.keyAt(time), 1);
      // An hour that the clocks skip starts when the next one does.
      while (periods.start(key) <= time) key = periods.step(key, 1);
      return periods.start(key);
    },
  };
}

/** The last `count` moments that are after `floor` and not after `time`, oldest first. */
export function momentsUpTo(cadence: Cadence, time: number, count: number, floor = -Infinity): number[] {
  const moments: number[] = [];
  for (let at = cadence.upTo(time); at > floor && moments.length < count; at = cadence.upTo(at - 1)) moments.push(at);
  return moments.reverse();
}

/** The first `count` moments after `time`. */
export function momentsAfter(cadence: Cadence, time: number, count: number): number[] {
  return Array.from({ length: count }, () => (time = cadence.after(time)));
}
