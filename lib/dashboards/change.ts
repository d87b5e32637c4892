import { formatNumber } from '@/lib/dashboards/format';
import type { Good, Thresholds } from '@/lib/dashboards/measure';
import type { ResolvedMeasure } from '@/lib/definitions/named-measures';

export interface Change {
  direction: 'up' | 'down' | 'level';
  /** Such as 4.2%, with no sign. */
  size: string;
  verdict: 'good' | 'bad' | 'neutral';
}

export function changeOf(
  value: number,
  baseline: number,
  { format, good = 'up' }: Pick<ResolvedMeasure, 'format' | 'good'>,
): Change {
  const difference = Math.abs(value - baseline);
  // A percentage of a percentage misleads, and one of zero does not exist.
  const share = format === 'percent' ? difference : difference / Math.abs(baseline);
  if (difference === 0 || share < 0.0005) return { direction: 'level', size: 'No change', verdict: 'neutral' };

  const direction = value > baseline ? 'up' : 'down';
  const verdict = good === 'neither' ? 'neutral' : good === direction ? 'good' : 'bad';
  const percent = (share * 100).toLocaleString('en', { maximumFractionDigits: share < 0.1 ? 1 : 0 });
  if (format === 'percent') return { direction, size: `${percent} pts`, verdict };
  return { direction, size: baseline === 0 ? formatNumber(difference, format) : `${percent}%`, verdict };
}

export type Standing = 'good' | 'warn' | 'bad';

/** A value right on a threshold has not crossed it. */
export function standingOf(value: number, { warn, bad }: Thresholds, good: Good = 'up'): Standing {
  // With no good direction, the thresholds themselves say which way is worse.
  const higherIsWorse = good === 'neither' ? (bad ?? Infinity) > (warn ?? -Infinity) : good === 'down';
  const isPast = (limit?: number): boolean => limit !== undefined && (higherIsWorse ? value > limit : value < limit);
  return isPast(bad) ? 'bad' : isPast(warn) ? 'warn' : 'good';
}
