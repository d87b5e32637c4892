import { DAY, HOUR, MINUTE, WEEK, floorTo } from '@/lib/time/units';
import { putBetween, type Term } from './design';
import { YEAR, type Frame } from './frame';
import { mean, sum } from './statistics';

export interface Calendar {
  /** How many parts a day is cut into: hours at most. */
  parts: number;
  part: number[];
  /** 0 and 1 are the weekend. */
  weekday: number[];
  /** 1 at the weekend, 0 on working days, and between for a holiday. */
  rest: number[];
}

export function calendarOf({ walls, stepMs, values, holiday }: Frame): Calendar {
  const partMs = Math.min(Math.max(stepMs, HOUR), DAY);
  const parts = Math.ceil(DAY / partMs);
  const part = walls.map((wall) => Math.floor((wall - floorTo(wall, DAY)) / partMs));
  const days = walls.map((wall) => Math.floor((wall - floorTo(wall, WEEK)) / DAY));
  const first = values.length * stepMs < WEEK ? SATURDAY : weekendStart(values, days, part, parts);
  const weekday = days.map((day) => (day - first + 7) % 7);
  const rest = weekday.map((day, period) => (day < 2 ? 1 : holiday[period] ? 0.85 : 0));
  return { parts, part, weekday, rest };
}

/** Days count from Thursday, as 1970 began. */
const SATURDAY = 2;

/** Weekends differ by country and by trade, so this finds the two days running that are least like the others. */
function weekendStart(values: Float64Array, days: number[], part: number[], parts: number): number {
  const cells = Array.from({ length: parts }, () => Array.from({ length: 7 }, (): number[] => []));
  values.forEach((value, period) => Number.isNaN(value) || cells[part[period]][days[period]].push(value));
  const profiles = cells.map((week) => week.map(mean));
  const contrasts = Array.from({ length: 7 }, (_, day) =>
    sum(profiles.map((week) => ((week[day] + week[(day + 1) % 7]) / 2 - mean(week.filter(Number.isFinite))) ** 2 || 0)),
  );
  const best = Math.max(...contrasts);
  return best > contrasts[SATURDAY] ? contrasts.indexOf(best) : SATURDAY;
}

/** The largest term comes first, where it is cheapest to solve for. */
export function weekTerms({ stepMs, holiday, walls, sparse }: Frame, { parts, part, weekday, rest }: Calendar): Term[] {
  if (stepMs > DAY) return [];
  const byDay = (period: number, put: (day: number, weight: number) => void): void => {
    // A holiday is partly a Sunday.
    if (weekday[period] < 2) return put(weekday[period], 1);
    put(1, rest[period]);
    put(weekday[period], 1 - rest[period]);
  };
  const byKind = (size: number, at: (period: number) => number, ridge: number): Term => ({
    size: 2 * size,
    ridge,
    fill(period, put) {
      put(at(period), 1 - rest[period]);
      put(size + at(period), rest[period]);
    },
  });
  const terms: Term[] = [
    {
      size: 7 * parts,
      ridge: sparse ? 20 : parts > 1 ? 0.2 : 0.05,
      fill: (period, put) => byDay(period, (day, weight) => put(day * parts + part[period], weight)),
    },
  ];
  if (stepMs < HOUR) {
    const fineMs = Math.max(stepMs, 10 * MINUTE);
    const fine = (period: number): number => Math.floor((walls[period] - floorTo(walls[period], DAY)) / fineMs);
    terms.push(byKind(Math.ceil(DAY / fineMs), fine, 1));
  }
  terms.push(byKind(parts, (period) => part[period], sparse ? 3 : 0.05));
  if (parts > 1) {
    terms.push({ size: parts, ridge: 0.01, fill: (period, put) => put(part[period], 1) });
    terms.push({ size: 7, ridge: 10, fill: byDay });
  }
  if (holiday.includes(true)) {
    terms.push({
      size: 1,
      ridge: (0.3 * parts) / 4,
      fill: (period, put) => put(0, Number(holiday[period] && weekday[period] > 1)),
    });
  }
  return terms.map((term) => ({ ...term, isWeekly: true }));
}

/** A year's shape can be told from a trend only once some of it has come round again. */
export function yearTerms({ past, stepMs, walls }: Frame): Term[] {
  if (past * stepMs < 1.25 * YEAR) return [];
  const waves = Math.min(10, Math.floor(YEAR / stepMs / 2 + 0.01));
  const fill: Term['fill'] = (period, put) => {
    const turns = stepMs > 4 * WEEK ? new Date(walls[period]).getUTCMonth() / 12 : walls[period] / YEAR;
    for (let wave = 1; wave <= waves; wave++) {
      put(2 * wave - 2, Math.sin(2 * Math.PI * wave * turns) / wave);
      put(2 * wave - 1, Math.cos(2 * Math.PI * wave * turns) / wave);
    }
  };
  return [{ size: 2 * waves, ridge: 0.003, fill }];
}

/** A level that wanders, straight between knots, around a steady trend that fades in the future. */
export function trendTerms({ past, stepMs, sparse }: Frame): Term[] {
  const knots = Math.min(12, Math.ceil(past / 4));
  const spacing = past / knots;
  const elapsed = (period: number): number => (period < past ? period / past - 1 : 1 - Math.exp(1 - period / past));
  return [
    {
      size: knots + 1,
      ridge: 1e-6,
      smooth: (sparse ? 10 : 0.08) * spacing,
      fill: (period, put) => putBetween(Math.min((period + 1) / spacing, knots), put),
    },
    { size: 1, ridge: stepMs < DAY ? 30 : 0.001, fill: (period, put) => put(0, elapsed(period)) },
  ];
}
