import { printRows } from '@/cli/output';
import { printable } from '@/cli/terminal';
import { toNumber } from '@/lib/expressions/convert';
import { forecast } from '@/lib/forecast/forecast';
import type { InputValue } from '@/lib/forecast/types';
import { Problem } from '@/lib/problem';
import { textOf, type Value } from '@/lib/records/value';
import { HOUR } from '@/lib/time/units';
import { Grid, stepBetween } from './grid';
import { numberIn, readTimedRows, rowProblem, zoneOf, type TimedOptions } from './timed-rows';

export interface ForecastOptions extends TimedOptions {
  value: string;
  horizon: number;
  series?: string;
  known?: string[];
  every?: string;
}

interface Point {
  position: number;
  time: number;
  value: number | null;
  inputs: InputValue[];
}

export async function forecastFile(path: string, options: ForecastOptions): Promise<void> {
  const { value, series: field, known = [] } = options;
  if (known.includes(value)) throw new Problem(400, `“${value}” is what is forecast, so it cannot be known ahead.`);
  const all = new Map<string | null, { series: Value; points: Point[] }>();
  for await (const rows of readTimedRows(path, options, [value, ...known, ...(field ? [field] : [])])) {
    for (const row of rows) {
      const series = field ? (row.fields.get(field) ?? null) : null;
      const name = series === null ? null : textOf(series);
      if (!all.has(name)) all.set(name, { series, points: [] });
      const inputs = known.map((input) => inputOf(row.fields.get(input) ?? null));
      all.get(name)!.points.push({ position: row.position, time: row.time, value: numberIn(row, value), inputs });
    }
  }

  const notes: string[] = [];
  const rows = [...all].flatMap(([name, { series, points }]) => {
    const steps = forecastSeries(
      points.sort((a, b) => a.time - b.time),
      options,
    );
    if (Array.isArray(steps)) return steps.map((step) => ({ series, ...step }));
    notes.push(`${field ? `Series “${name ?? ''}”` : path} has too little history: ${steps}.`);
    return [];
  });
  if (rows.length === 0) throw new Problem(400, notes.join('\n'));
  for (const note of notes) console.error(printable(note));
  await printRows(rows);
}

/** The steps ahead, or what the history lacks. */
function forecastSeries(points: Point[], options: ForecastOptions): object[] | string {
  const { horizon, timeZone, holidays, known = [] } = options;
  const zone = zoneOf(options);
  const every =
    options.every ??
    stepBetween(
      points.map(({ time }) => time),
      zone,
    ) ??
    '1d';
  const grid = new Grid(every, zone, points[0].time);
  const byPeriod: (Point | undefined)[] = [];
  for (const point of points) {
    const period = grid.positionOf(point.time);
    const other = byPeriod[period];
    if (other && other.value !== point.value && !isRepeatedHour(point.time, options)) {
      throw rowProblem(
        point.position,
        `row ${other.position} has another value for the same step of ${every}. Give one row for each step, or name the field that tells them apart with --series.`,
      );
    }
    byPeriod[period] ??= point;
  }
  const last = byPeriod.findLastIndex((point) => point && point.value !== null);
  const result = forecast({
    every,
    timeZone,
    holidays,
    horizon,
    start: points[0].time,
    values: Array.from(byPeriod.slice(0, last + 1), (point) => point?.value ?? null),
    inputs: Object.fromEntries(
      known.map((name, input) => [name, Array.from(byPeriod, (point) => point?.inputs[input] ?? null)]),
    ),
  });
  if (result.status !== 'ready') return `a forecast needs ${result.need} values, and it has ${result.have}`;
  return result.steps.map(({ time, value, low, high }) => ({
    time: new Date(grid.like(byPeriod[last]!.time, time)).toISOString(),
    forecast: value,
    low,
    high,
  }));
}

/** A local time with no offset comes twice when the clocks go back. */
function isRepeatedHour(time: number, options: ForecastOptions): boolean {
  const zone = zoneOf(options);
  return zone.offsetAt(time + HOUR) < zone.offsetAt(time);
}

function inputOf(value: Value): InputValue {
  return value === null || typeof value === 'boolean' ? value : (toNumber(value) ?? textOf(value));
}
