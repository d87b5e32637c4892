import { formatNumber } from '@/lib/dashboards/format';
import type { KpiTile } from '@/lib/dashboards/tiles/kpi';

export interface Change {
  direction: 'up' | 'down' | 'level';
  /** Such as 4.2%, with no sign. */
  size: string;
  verdict: 'good' | 'bad' | 'neutral';
}

export function changeOf(value: number, baseline: number, { format, good }: Pick<KpiTile, 'format' | 'good'>): Change {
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
