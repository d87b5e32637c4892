import type { Trial } from './backtest';
import type { Frame } from './frame';
import { rootScale } from './scales';
import { mean, quantile, sortKnown } from './statistics';

type Band = (value: number, lead: number) => [low: number, high: number];

/** A band from what the blend got wrong in the trials: as wide as its errors were at about that lead. */
export function bandOf(frame: Frame, trials: Trial[], paths: Float64Array[], level: number): Band {
  const scale = rootScale(frame);
  // A sparse count's error grows with the root of its mean.
  const unit = (value: number): number => (frame.sparse ? Math.sqrt(Math.max(value, 0) + 0.1) : 1);
  const misses = trials.flatMap(({ origin }, trial) =>
    Array.from(paths[trial], (value, lead) => ({
      lead,
      error: (scale.to(frame.values[origin + lead]) - scale.to(value)) / unit(value),
    })).filter(({ error }) => !Number.isNaN(error)),
  );
  const leads = misses.reduce((most, { lead }) => Math.max(most, lead + 1), 1);
  const overall = mean(misses.map(({ error }) => Math.abs(error))) + 1e-100;
  const [sizes, counts] = [new Float64Array(leads + 1), new Float64Array(leads + 1)];
  for (const { lead, error } of misses) {
    sizes[lead + 1] += Math.min(Math.abs(error), 3 * overall);
    counts[lead + 1]++;
  }
  for (let lead = 1; lead <= leads; lead++)
    [sizes[lead], counts[lead]] = [sizes[lead] + sizes[lead - 1], counts[lead] + counts[lead - 1]];
  const widths = Array.from({ length: leads }, (_, lead) => {
    const reach = 1 + Math.floor(lead / 8);
    const [from, to] = [Math.max(0, lead - reach), Math.min(leads, lead + reach + 1)];
    return (sizes[to] - sizes[from] + 4 * overall) / (counts[to] - counts[from] + 4);
  });

  const signed = misses.map(({ lead, error }) => error / widths[lead]);
  // Errors within a trial go together, so a few trials understate what can happen.
  const widen = 1 + 1.4 / trials.length;
  const [below, above] = frame.sparse
    ? [(1 - level) / 2, (1 + level) / 2].map((share) => quantile(sortKnown(signed), share))
    : [-widen, widen].map((side) => side * quantile(sortKnown(signed.map(Math.abs)), level));
  return (value, lead) => {
    const width = unit(value) * (widths[lead] ?? widths[leads - 1] * Math.sqrt((lead + 1) / leads));
    const [low, high] = [below, above].map((side) => scale.from(scale.to(value) + side * width));
    const ends = frame.sparse ? [Math.round(low), Math.round(high)] : [low, high];
    return [Math.min(value, Math.max(ends[0], frame.floor)), Math.max(value, ends[1])];
  };
}
