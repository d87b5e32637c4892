import { DAY } from '@/lib/time/units';
import type { Frame } from './frame';
import { sum } from './statistics';

/** A model with 10% more error than the best gets about half its say. */
const STEEPNESS = 8;
/** What a trial counts for, beside the one after it. */
const TRIAL_FADE = 0.92;

/** A point in the past to forecast from, as if nothing later were known. */
export interface Trial {
  origin: number;
  count: number;
}

/** A model's forecasts in each trial, and then the real one. */
export interface Run {
  name: string;
  /** How much it is trusted before the trials. */
  prior: number;
  paths: Float64Array[];
}

/** Oldest first, in the later part of the history. Where there is room they start at the same time of day as the real one. */
export function trialsOf({ past, season, times, values, stepMs }: Frame): Trial[] {
  const known = [...values.keys()].filter((period) => !Number.isNaN(values[period]));
  const earliest = known[Math.floor(known.length * 0.45)];
  const end = known.at(-1)! + 1;
  const isSubDaily = stepMs < DAY;
  const wanted = isSubDaily ? 14 : 28;
  const horizon = times.length - past;
  const longest = isSubDaily ? season : Math.max(2, Math.ceil(horizon / 8));
  const hasRoom = isSubDaily && season > 1 && end - earliest >= 6 * season;
  const stride = hasRoom
    ? season
    : Math.max(1, Math.min(season > 1 ? longest : Infinity, Math.floor((end - earliest) / wanted)));
  const leads = Math.max(horizon, Math.min(stride, 24));
  const trials: Trial[] = [];
  for (let origin = past - stride; origin >= earliest && trials.length < wanted; origin -= stride) {
    const count = Math.min(leads, past - origin);
    if (values.subarray(origin, origin + count).some(Number.isFinite)) trials.unshift({ origin, count });
  }
  return trials.length > 0 ? trials : [{ origin: earliest, count: past - earliest }];
}

/** Shares of the blend, which fall steeply with a model's error. With `without`, that trial is not counted. */
export function sharesOf(runs: Run[], errors: number[][], without = -1): number[] {
  const totals = errors.map((byTrial) => sum(byTrial) - (byTrial[without] ?? 0));
  const least = Math.max(Math.min(...totals), 0);
  const scores = runs.map(({ prior }, run) => prior * (totals[run] <= least ? 1 : (least / totals[run]) ** STEEPNESS));
  const total = sum(scores);
  return scores.map((score) => score / total);
}

/** Each run's error in each trial. Sparse counts are judged by squared error, since always saying zero is no use. */
export function errorsOf(runs: Run[], trials: Trial[], { values, sparse }: Frame): number[][] {
  return runs.map(({ paths }) =>
    trials.map(({ origin }, trial) => {
      const misses = paths[trial].map((value, lead) => Math.abs(value - values[origin + lead]) || 0);
      return sum(sparse ? misses.map((miss) => miss * miss) : misses) * TRIAL_FADE ** (trials.length - trial);
    }),
  );
}

export function blend(runs: Run[], shares: number[], trial: number): Float64Array {
  return runs[0].paths[trial].map((_, lead) =>
    runs.reduce((total, { paths }, run) => total + shares[run] * paths[trial][lead], 0),
  );
}
