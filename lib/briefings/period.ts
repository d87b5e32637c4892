import { localTime } from '@/lib/dashboards/format';
import { lengthOf, timeOf, type StepBack } from '@/lib/dashboards/window';
import { periodEnds } from '@/lib/schedule/cadence';
import { parseSpan } from '@/lib/time/units';

export interface Stretch {
  from: number;
  to: number;
}

/** What a briefing covers. */
export interface Period extends Stretch {
  every: string;
  timeZone: string;
  /** It is not over at `to`. */
  isPartial: boolean;
}

const SHIFTS = { day: '1d', week: '7d', year: '12mo' };
const UNITS = { s: 'second', m: 'minute', h: 'hour', d: 'day', w: 'week', mo: 'month' };

/** The period that ends at this moment, or as much of one as lies before it. */
export function periodUpTo(to: number, every: string, timeZone: string): Period {
  const cadence = periodEnds(every, timeZone);
  return { from: cadence.upTo(to - 1), to, every, timeZone, isPartial: cadence.upTo(to) !== to };
}

/** Such as `day` or `15 minutes`. */
export function nameOfLength(every: string): string {
  const { count, unit } = parseSpan(every)!;
  return count === 1 ? UNITS[unit] : `${count} ${UNITS[unit]}s`;
}

/** An earlier period, cut at the same elapsed time. A month has no week before it, and takes the month before. */
export function baselineOf(period: Period, compare: StepBack): Stretch & { name: string } {
  const { every, timeZone, isPartial } = period;
  const isPrevious = compare === 'previous' || lengthOf(SHIFTS[compare]) <= lengthOf(every);
  const shift = isPrevious ? every.replace(' ', '') : SHIFTS[compare];
  const [from, to] = [period.from, period.to].map((time) => timeOf(`now-${shift}`, time, timeZone));
  const length = nameOfLength(every);
  if (!isPrevious && !(compare === 'week' && length === 'day'))
    return { from, to, name: `the same ${isPartial ? 'time' : length} a ${compare} earlier` };
  const name = isPrevious ? `the ${length} before` : `the previous ${localTime(from, timeZone).toFormat('cccc')}`;
  return { from, to, name: isPartial ? `${name} by this time` : name };
}

/** When the briefing of a period that ends at this moment is to be written. */
export function timeToWrite(end: number, at: string | undefined, timeZone: string): number {
  if (at === undefined) return end;
  const [hour, minute] = at.split(':').map(Number);
  return localTime(end, timeZone).set({ hour, minute }).toMillis();
}
