import { PRESETS, type PresetName } from '@/lib/dashboards/presets';
import { resolveMoment } from '@/lib/time/relative';
import { DAY, parseSpan, SECOND } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';

/** One that moves with the clock, or the fixed period [from, to). */
export type Range = PresetName | { from: number; to: number };

/** As a query takes them. A moving range stays relative, so that its query is the same for all viewers. */
export interface Bounds {
  from: string;
  to: string;
}

export interface Baseline extends Bounds {
  label: string;
  /** How far back it lies. */
  shift: string;
}

const STEPS_BACK = {
  day: { shift: '1d', label: 'a day earlier' },
  week: { shift: '7d', label: 'a week earlier' },
  year: { shift: '12mo', label: 'a year earlier' },
};

export type StepBack = 'previous' | keyof typeof STEPS_BACK;

const BUCKETS = ['1s', '15s', '1m', '5m', '15m', '30m', '1h', '2h', '6h', '1d', '1w', '1mo', '3mo', '12mo'];
const BUCKETS_PER_CHART = 100;

const iso = (time: number): string => new Date(time).toISOString();
export const lengthOf = (size: string): number => parseSpan(size)?.ms ?? 0;

export function timeOf(moment: string, now: number, timeZone: string): number {
  return resolveMoment(moment, now, Zone.named(timeZone)) ?? NaN;
}

export function boundsOf(range: Range): Bounds {
  return typeof range === 'string'
    ? { from: `now${PRESETS[range].start}`, to: 'now' }
    : { from: iso(range.from), to: iso(range.to) };
}

export function startOf(range: Range, now: number, timeZone: string): number {
  return timeOf(boundsOf(range).from, now, timeZone);
}

/** Whether the present is inside the range, which makes its last bucket unfinished. */
export function isUnderWay(range: Range, now: number): boolean {
  return typeof range === 'string' || (range.from <= now && now < range.to);
}

export function bucketOf(range: Range, smallest?: string): string {
  const fitting =
    typeof range === 'string'
      ? PRESETS[range].every
      : (BUCKETS.find((size) => (range.to - range.from) / lengthOf(size) <= BUCKETS_PER_CHART) ?? '120mo');
  return smallest !== undefined && lengthOf(smallest) >= lengthOf(fitting) ? smallest : fitting;
}

/** An earlier period, cut at the same elapsed time. A range longer than a week has no "week before" to compare with. */
export function baselineOf(range: Range, compare: StepBack, now: number, timeZone: string): Baseline {
  const { shift, label } = stepBack(range, compare);
  if (typeof range === 'string')
    return { from: `now-${shift}${PRESETS[range].start}`, to: `now-${shift}`, label, shift };
  const earlier = (time: number): string => iso(timeOf(`now-${shift}`, time, timeZone));
  return { from: earlier(range.from), to: isUnderWay(range, now) ? `now-${shift}` : earlier(range.to), label, shift };
}

function stepBack(range: Range, compare: StepBack): { shift: string; label: string } {
  const previous =
    typeof range === 'string'
      ? PRESETS[range].previous
      : { shift: shiftOf(range.to - range.from), label: 'the period before' };
  return compare !== 'previous' && lengthOf(previous.shift) < lengthOf(STEPS_BACK[compare].shift)
    ? STEPS_BACK[compare]
    : previous;
}

/** In days where the length is whole days, give or take a change of the clocks. */
function shiftOf(length: number): string {
  const days = Math.round(length / DAY);
  return days > 0 && Math.abs(length - days * DAY) <= DAY / 24 ? `${days}d` : `${Math.ceil(length / SECOND)}s`;
}

/** Where a range ends, or the present if that comes first. */
export function endOf(range: Range, now: number): number {
  return typeof range === 'string' ? now : Math.min(range.to, now);
}
