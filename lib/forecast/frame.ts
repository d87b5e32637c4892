import { hasKnownHolidays, publicHolidays } from '@/lib/time/holidays';
import type { Periods } from '@/lib/time/periods';
import { DAY, HOUR, WEEK } from '@/lib/time/units';
import { closedPeriods } from './closures';
import { mean } from './statistics';
import type { ForecastRequest, InputValue } from './types';

export const YEAR = 365.2425 * DAY;

/** A request laid out by period: first the `past` ones, then those to forecast. */
export interface Frame {
  past: number;
  stepMs: number;
  times: number[];
  /** What the local clock shows at each period's start. */
  walls: number[];
  /** Of the past. NaN where there is nothing to learn from: unknown, an outage, or closed as always. */
  values: Float64Array;
  closed: boolean[];
  holiday: boolean[];
  inputs: [name: string, values: InputValue[]][];
  /** Periods in the shortest cycle: a day, or for daily steps a week, or for longer ones a year. 1 if there is none. */
  season: number;
  /** For each period, the one a season earlier by the local clock. Negative if there is none. */
  seasonAgo: Int32Array;
  /** Periods in the longest cycle that has come round: a week, where the season is a day. */
  cycle: number;
  /** Zero for a series that has never been below it, and otherwise minus infinity. */
  floor: number;
  /** Whole numbers so small that chance outweighs any pattern. */
  sparse: boolean;
}

const SPARSE_MEAN_BELOW = 3;

export function frameOf(request: ForecastRequest, periods: Periods, historyMax: number): Frame {
  const skipped = Math.max(0, request.values.length - historyMax);
  const past = request.values.length - skipped;
  const length = past + request.horizon;
  const edges: number[] = [];
  for (let index = 0, key = periods.keyAt(request.start); edges.length <= length; index++, key = periods.step(key, 1))
    if (index >= skipped) edges.push(periods.start(key));
  const times = edges.slice(0, -1);
  const walls = times.map((time) => periods.zone.wall(time));
  const stepMs = periods.size.unit === 'mo' ? (periods.size.count * YEAR) / 12 : periods.size.ms;

  const values = new Float64Array(past);
  for (let index = 0; index < past; index++) {
    const value = request.values[skipped + index];
    const isOut = request.outages?.some(({ from, to }) => from < edges[index + 1] && to > edges[index]);
    values[index] = value === null || !Number.isFinite(value) || isOut ? NaN : value;
  }
  const inputs = Object.entries(request.inputs ?? {}).map(([name, given]): [string, InputValue[]] => [
    name,
    times.map((_, index) => given[skipped + index] ?? null),
  ]);
  const flags = stepMs <= DAY ? inputs.filter(marksHolidays) : [];
  const isHoliday = stepMs <= DAY ? holidaysOf(request.holidays) : () => false;
  const holiday = walls.map((wall, index) => isHoliday(wall) || flags.some(([, flag]) => Boolean(flag[index])));

  const closed = stepMs <= DAY ? closedPeriods(values, walls, holiday, stepMs) : walls.map(() => false);
  for (let index = 0; index < past; index++) if (closed[index] && values[index] === 0) values[index] = NaN;
  const known = values.filter((value) => !Number.isNaN(value));
  const nonNegative = known.every((value) => value >= 0);
  const round = Math.round((stepMs < DAY ? DAY : stepMs === DAY ? WEEK : YEAR) / stepMs);
  const season = round > 1 && past >= round ? round : 1;
  return {
    past,
    stepMs,
    times,
    walls,
    values,
    closed,
    holiday,
    inputs: inputs.filter((input) => !flags.includes(input)),
    season,
    seasonAgo: Int32Array.from(times, (time, index) => {
      const clockChange = index < season ? 0 : walls[index] - time - (walls[index - season] - times[index - season]);
      return index - season + (stepMs <= HOUR && season > 1 ? Math.round(clockChange / stepMs) : 0);
    }),
    cycle: stepMs < DAY && season > 1 && past >= 7 * season ? 7 * season : season,
    floor: nonNegative ? 0 : -Infinity,
    sparse: nonNegative && known.every(Number.isInteger) && mean(known) < SPARSE_MEAN_BELOW,
  };
}

/** Up to `count` known values from before `end`, at the same point of the cycle as `period`. */
export function sameTimeBefore(
  { values, seasonAgo, season, cycle }: Frame,
  period: number,
  end: number,
  count: number,
): number[] {
  const found: number[] = [];
  for (
    let other = seasonAgo[period], back = season;
    other >= 0 && found.length < count;
    other = seasonAgo[other], back += season
  )
    if (back % cycle === 0 && other < end && !Number.isNaN(values[other])) found.push(values[other]);
  return found;
}

/** A yes-or-no input named for holidays is a calendar of them: a few weeks hold too few to learn what they are like. */
function marksHolidays([name, values]: [string, InputValue[]]): boolean {
  return /holiday/i.test(name) && values.every((value) => !value || value === 1 || value === true);
}

const calendars = new Map<string, (wall: number) => boolean>();

/** Calendars are kept, since working out a year's holidays takes longer than a forecast. */
export function holidaysOf(place: string | undefined): (wall: number) => boolean {
  if (place === undefined) return () => false;
  const calendar = calendars.get(place) ?? publicHolidays(place);
  calendars.set(place, calendar);
  return (wall) => hasKnownHolidays(wall) && calendar(wall);
}
