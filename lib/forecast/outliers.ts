import { DAY } from '@/lib/time/units';
import { sameTimeBefore, type Frame } from './frame';
import { median, quantile, sortKnown } from './statistics';

/** Where this many are usual, none at all is no accident of counting. */
const BUSY = 10;

/**
 * The values, less the runs of zeros that cover a busy time: a feed was down or the doors were shut, which says
 * nothing of demand. A run that has gone on for three days (or three longer periods) and has not ended is believed.
 */
export function withoutOutages(frame: Frame): Float64Array {
  const values = frame.values.slice();
  const believed = 3 * Math.max(1, DAY / frame.stepMs);
  for (let from = values.indexOf(0); from >= 0; from = values.indexOf(0, from)) {
    let [to, isBusy] = [from, false];
    for (; to < values.length && !values[to]; to++) {
      const before = isBusy || values[to] !== 0 || frame.holiday[to] ? [] : sameTimeBefore(frame, to, from, 4);
      isBusy ||= before.length >= 2 && !before.includes(0) && median(before) >= BUSY;
    }
    if (isBusy && frame.floor === 0 && (to < values.length || to - from < believed)) values.fill(NaN, from, to);
    from = to;
  }
  return values;
}

/** The values, less single ones that are far outside the series' range. */
export function withoutSpikes(frame: Frame): Float64Array {
  const { values, cycle } = frame;
  const sorted = sortKnown(values);
  const [low, high] = [quantile(sorted, 0.05), quantile(sorted, 0.95)];
  const far = 3 * (high - low);
  if (frame.sparse || !(far > 0)) return values;
  const isWild = (value: number): boolean => value > high + far || value < low - far;
  return values.map((value, period) => {
    // What comes with a neighbour, or comes round again, is part of the pattern.
    const isAlone = isWild(value) && ![-1, 1, -cycle, cycle].some((by) => Math.abs(values[period + by] - value) < far);
    return isAlone ? NaN : value;
  });
}
