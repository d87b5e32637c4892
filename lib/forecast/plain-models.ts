import { Autoregression, type Lag } from './autoregression';
import { sameTimeBefore, type Frame } from './frame';
import type { Model } from './model';
import type { Scale } from './scales';
import { clamp, mean, median, quantile, sortKnown } from './statistics';

/** The median of the same time in the last few cycles. Nothing misleads it for long. */
export function seasonalMedian(frame: Frame): Model {
  const { values, sparse } = frame;
  return {
    name: 'seasonal median',
    ahead: (origin, count) =>
      Float64Array.from({ length: count }, (_, lead) => {
        const alike = sameTimeBefore(frame, origin + lead, origin, sparse ? 12 : 5);
        const known = alike.length > 0 ? alike : values.subarray(0, origin).filter(Number.isFinite);
        return sparse ? mean(known) : median(known);
      }),
  };
}

// prettier-ignore
const CHANGE_LAGS: Lag[] = [
  [0, 1], [0, 2], [0, 3], [1, -1], [1, 0], [1, 1], [2, 0], [2, 1], [3, 0], [4, 0], [5, 0], [6, 0], [7, 0], [7, 1],
];

/** The same time one season ago, plus a change that is forecast from earlier changes. Suits smooth series. */
export function seasonalChange(frame: Frame, scale: Scale): Model {
  const { levels, changes } = changesOf(frame, scale);
  const carry = new Autoregression(frame, changes, { lags: CHANGE_LAGS, ridge: 0.001, halfLife: 28 * frame.season });
  return {
    name: 'autoregression',
    ahead: (origin, count) => continued(frame, levels, origin, carry.ahead(origin, count)).map(scale.from),
  };
}

/** The same time one season ago, plus the average recent change. Suits a steady trend. */
export function seasonalDrift(frame: Frame, scale: Scale): Model {
  const { levels, changes } = changesOf(frame, scale);
  const reach = Math.max(12, 3 * frame.season);
  return {
    name: 'seasonal drift',
    ahead(origin, count) {
      const drift = mean(changes.subarray(Math.max(0, origin - reach), origin).filter(Number.isFinite)) || 0;
      const fading = Float64Array.from({ length: count }, (_, lead) => drift * 0.98 ** (lead / frame.season));
      return continued(frame, levels, origin, fading).map(scale.from);
    },
  };
}

/** Exponential smoothing of a level and of the season's shape. Suits a shape that keeps changing. */
export function smoothing(frame: Frame, scale: Scale): Model {
  const { season, seasonAgo } = frame;
  const scaled = frame.values.map(scale.to);
  const shape = new Float64Array(seasonAgo.length);
  const seen = new Int32Array(seasonAgo.length);
  const shapeAt = (period: number): number => (season > 1 ? (shape[seasonAgo[period]] ?? 0) : 0);
  let level = median(scaled.filter(Number.isFinite).subarray(0, season));
  let [learned, error] = [0, 0];
  return {
    name: 'exponential smoothing',
    ahead(origin, count) {
      for (; learned < origin; learned++) {
        const isKnown = !Number.isNaN(scaled[learned]);
        seen[learned] = (seen[seasonAgo[learned]] ?? 0) + Number(isKnown);
        error = isKnown ? scaled[learned] - level - shapeAt(learned) : 0;
        const step = seen[learned] > 1 ? error * (1 - (1 - 0.3) ** (1 / Math.sqrt(season))) : 0;
        level += step;
        error -= step;
        shape[learned] = shapeAt(learned) + error * Math.max(0.2, 1 / (seen[learned] || 1));
      }
      return Float64Array.from({ length: count }, (_, lead) => {
        shape[origin + lead] = shapeAt(origin + lead);
        return scale.from(level + shape[origin + lead] + error * 0.8 ** (lead + 1));
      });
    },
  };
}

/** Unknown levels are filled from a season earlier, and wild changes are cut down. */
function changesOf({ values, seasonAgo }: Frame, scale: Scale): { levels: Float64Array; changes: Float64Array } {
  const levels = values.map(scale.to);
  const raw = levels.map((level, period) => level - levels[seasonAgo[period]]);
  let last = levels.find(Number.isFinite)!;
  levels.forEach(
    (level, period) => (last = levels[period] = Number.isNaN(level) ? (levels[seasonAgo[period]] ?? last) : level),
  );
  const limit = 3 * quantile(sortKnown(raw.map(Math.abs)), 0.9) || Infinity;
  return { levels, changes: raw.map((change) => clamp(change, -limit, limit)) };
}

function continued({ seasonAgo }: Frame, levels: Float64Array, origin: number, changes: Float64Array): Float64Array {
  changes.forEach((change, lead) => {
    const source = Math.max(0, seasonAgo[origin + lead]);
    changes[lead] = change + (source < origin ? levels[source] : changes[source - origin]);
  });
  return changes;
}
