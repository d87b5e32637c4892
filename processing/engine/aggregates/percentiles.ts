import { limits } from '@/lib/limits';
import type { Aggregator } from './aggregator';

/**
 * Sorted values with their counts. Past the exact limit, the low bits of each are dropped: as few as leave a bounded
 * number of values. That number of bits depends on the values alone, so their order of arrival changes nothing.
 */
interface Spread {
  values: number[];
  counts: number[];
  droppedBits: number;
  /** Not yet folded in, so that one event does not copy all the values. */
  recent: number[];
}

const RECENT_MAX = 256;
const EMPTY: Spread = { values: [], counts: [], droppedBits: 0, recent: [] };

const bits = new DataView(new ArrayBuffer(8));

/** The middle of the range of numbers that differ from this one only in their low bits. */
function blur(value: number, droppedBits: number): number {
  if (droppedBits === 0 || value === 0) return value;
  bits.setFloat64(0, value);
  const [word, inWord] = droppedBits > 32 ? [0, droppedBits - 32] : [4, droppedBits];
  if (word === 0) bits.setUint32(4, 0);
  bits.setUint32(word, Math.floor(bits.getUint32(word) / 2 ** inWord) * 2 ** inWord + 2 ** (inWord - 1));
  return bits.getFloat64(0);
}

function combine(a: Spread, b: Spread, droppedBits: number): Spread {
  const [left, right] = [a, b].map((from) =>
    from.droppedBits === droppedBits ? from.values : from.values.map((value) => blur(value, droppedBits)),
  );
  const values: number[] = [];
  const counts: number[] = [];
  let total = 0;
  for (let i = 0, j = 0; i < left.length || j < right.length;) {
    const takesLeft = j === right.length || (i < left.length && left[i] <= right[j]);
    const value = takesLeft ? left[i] : right[j];
    const count = takesLeft ? a.counts[i++] : b.counts[j++];
    if (total > 0 && values[values.length - 1] === value) counts[counts.length - 1] += count;
    else {
      values.push(value);
      counts.push(count);
    }
    total += count;
  }
  const combined = { values, counts, droppedBits, recent: [] };
  const fits = total <= limits.exactValuesMax || values.length <= limits.sketchValuesMax;
  return fits ? combined : combine(combined, EMPTY, droppedBits + 1);
}

function fold(spread: Spread): Spread {
  if (spread.recent.length === 0) return spread;
  const values = spread.recent.toSorted((a, b) => a - b);
  return combine(spread, { ...EMPTY, values, counts: values.map(() => 1) }, spread.droppedBits);
}

export const percentile: Aggregator<Spread> = {
  add(state, value) {
    const spread = { ...(state ?? EMPTY), recent: [...(state?.recent ?? []), (value as number) + 0] };
    return spread.recent.length < RECENT_MAX ? spread : fold(spread);
  },
  merge(state, other) {
    const [a, b] = [fold(state), fold(other)];
    return combine(a, b, Math.max(a.droppedBits, b.droppedBits));
  },
  /** Between two values it interpolates, as SQL's PERCENTILE_CONT does. */
  result(state, share) {
    const { values, counts } = fold(state);
    const rank = share * (counts.reduce((sum, count) => sum + count, 0) - 1);
    let index = 0;
    let lastRank = counts[0] - 1;
    while (lastRank < Math.floor(rank)) lastRank += counts[++index];
    return rank <= lastRank ? values[index] : values[index] + (values[index + 1] - values[index]) * (rank - lastRank);
  },
  isEstimate: (state) => fold(state).droppedBits > 0,
};
