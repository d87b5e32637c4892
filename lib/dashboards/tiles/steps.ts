import type { Format } from '@/lib/dashboards/measure';
import { DAY, HOUR, MINUTE, SECOND } from '@/lib/time/units';

const CLOCK_STEPS = [
  ...[SECOND, MINUTE].flatMap((size) => [1, 2, 5, 10, 15, 30].map((count) => count * size)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
];

/** The least round number that is no smaller: 1, 2 or 5 times a power of ten or, for durations, as on a clock. */
export function roundStep(size: number, format?: Format): number {
  if (!(size > 0)) return 1;
  if (format === 'duration' && size > SECOND)
    return CLOCK_STEPS.find((step) => step >= size) ?? roundStep(size / DAY) * DAY;
  const power = 10 ** Math.floor(Math.log10(size));
  return tidy(power * ([1, 2, 5].find((count) => tidy(count * power) >= size) ?? 10));
}

/** Without the dust that binary fractions leave, as in 0.30000000000000004. */
export function tidy(value: number): number {
  return Number(value.toPrecision(14));
}

/** A round end for a scale that must reach this far. */
export function roundEnd(start: number, reach: number, format?: Format): number {
  const step = roundStep((reach - start) / 5, format);
  return tidy(Math.max(Math.ceil(reach / step), Math.floor(start / step) + 1) * step);
}
