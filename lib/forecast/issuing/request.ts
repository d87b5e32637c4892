import { momentsAfter, momentsUpTo, periodEnds } from '@/lib/schedule/cadence';
import { historyWanted } from '../forecast';
import type { ForecastRequest, InputValue } from '../types';
import { valuesAt, type Actual, type Empty } from './actuals';
import type { SeriesKey } from './rows';

/** What a known input was said to be in one period, and since when. */
export interface InputVersion {
  time: number;
  knownAt: number;
  value: InputValue;
}

/** One series' past, as plain data. It may reach beyond the moment that is forecast from. */
export interface History {
  key: SeriesKey;
  actuals: Actual[];
  /** By name, in order of `knownAt`. */
  inputs: Record<string, InputVersion[]>;
}

export interface Recipe extends Omit<ForecastRequest, 'start' | 'values' | 'inputs'> {
  empty: Empty;
}

export interface DatedRequest extends ForecastRequest {
  /** The start of each period, past and future. */
  times: number[];
}

/** The one place where history is cut, so that nothing after `moment` can reach a forecast. */
export function requestAt({ empty, ...recipe }: Recipe, history: History, moment: number): DatedRequest {
  const cadence = periodEnds(recipe.every, recipe.timeZone);
  const window = momentsUpTo(cadence, moment - 1, historyWanted(recipe.every));
  const actuals = history.actuals.filter(({ time }) => window[0] <= time && time < moment);
  const past = window.filter((time) => time >= (actuals[0]?.time ?? moment));
  const times = [...past, ...momentsAfter(cadence, moment - 1, recipe.horizon)];
  const inputs = Object.entries(history.inputs).map(([name, versions]) => {
    const known = new Map(versions.filter(({ knownAt }) => knownAt <= moment).map(({ time, value }) => [time, value]));
    return [name, times.map((time) => known.get(time) ?? null)] as const;
  });
  return {
    ...recipe,
    times,
    start: times[0],
    values: valuesAt(past, actuals, empty),
    inputs: Object.fromEntries(inputs),
  };
}
