import { DAY } from '@/lib/time/units';
import { sameTimeBefore, type Frame } from './frame';
import { logScale } from './scales';
import { median } from './statistics';
import type { InputValue } from './types';

/**
 * The values as they would have been at today's level. A shift is a run of days (or of longer periods) that are
 * all far from the cycles before them, on one side, and that either lasts a whole cycle or has not ended.
 */
export function withoutShifts(frame: Frame): Float64Array {
  const scale = logScale(frame);
  const { past, cycle } = frame;
  const block = frame.stepMs < DAY ? Math.min(frame.season, Math.ceil(past / 24)) : 1;
  const surprises = frame.values.map((value, period) =>
    frame.holiday[period] ? NaN : scale.to(value) - scale.to(median(sameTimeBefore(frame, period, period, 3))),
  );
  const ends = Array.from({ length: Math.floor(past / block) }, (_, index) => (past % block) + (index + 1) * block);
  const blocks = ends
    .map((end) => ({ end, surprise: median(surprises.subarray(end - block, end)) }))
    .filter(({ surprise }) => !Number.isNaN(surprise));
  if (blocks.length < 10 || frame.sparse) return frame.values;
  const usual = median(blocks.map(({ surprise }) => surprise));
  const far = 8 * median(blocks.map(({ surprise }) => Math.abs(surprise - usual))) + 1e-9;
  const sides = blocks.map(({ surprise }) => (Math.abs(surprise - usual) > far ? Math.sign(surprise - usual) : 0));

  const values = frame.values.slice();
  for (let first = 0, next = 1; first < blocks.length; first = next++) {
    while (sides[next] === sides[first]) next++;
    const [from, to] = [blocks[first].end - block, blocks[next - 1].end];
    const lasts = next === blocks.length || to - from > cycle;
    if (sides[first] === 0 || !lasts || next - first < (block > 1 ? 2 : 3)) continue;
    const size = median(surprises.subarray(from, Math.min(to, from + cycle))) - usual;
    const start = bestStart(surprises, from - block, from + block, usual, size);
    // A surprise that was there before the run is a drift, which the models follow by themselves.
    const before = median(surprises.subarray(Math.max(0, start - block), start)) - usual;
    if (!(Math.abs(before) < Math.abs(size) * 0.4)) continue;
    if (frame.inputs.some(([, input]) => switchesAt(input, start, to))) continue;
    for (let period = 0; period < start; period++)
      values[period] = Math.max(scale.from(scale.to(values[period]) + size), frame.floor);
  }
  return values;
}

/** Such as an offer that began then and ran on. It explains the shift, which will end when it does. */
function switchesAt(input: InputValue[], start: number, end: number): boolean {
  return input[start] !== input[start - 1] && input.slice(start, end).every((value) => value === input[start]);
}

function bestStart(surprises: Float64Array, from: number, to: number, usual: number, size: number): number {
  let [best, least, cost] = [from, 0, 0];
  for (let period = from; period < to; period++) {
    cost += Math.abs(surprises[period] - usual) - Math.abs(surprises[period] - usual - size) || 0;
    if (cost < least) [best, least] = [period + 1, cost];
  }
  return best;
}
