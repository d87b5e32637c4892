import type { ReactNode } from 'react';
import { formatNumber } from '@/lib/dashboards/format';
import type { KpiTile } from '@/lib/dashboards/tiles/kpi';
import type { KpiReading } from '@/lib/dashboards/tiles/kpi-logic';

interface TargetBarProps {
  tile: KpiTile;
  target: number;
  value: number | null;
  pace: KpiReading['pace'];
}

const along = (share: number): string => `${Math.min(1, Math.max(0, share)) * 100}%`;

export function TargetBar({ tile, target, value, pace }: TargetBarProps): ReactNode {
  const share = (value ?? 0) / target;
  const projected = pace?.projected ?? null;
  // Rounded down, so that 100% means reached.
  const reached = value === null ? 'Target' : `${Math.floor(share * 100 + 1e-9)}% of`;

  return (
    <div className="grid gap-2.5 pb-1">
      <p className="text-faint flex flex-wrap justify-between gap-x-2 text-xs tabular-nums">
        <span>
          {reached} {formatNumber(target, tile.format)} {value !== null && (tile.good === 'down' ? 'limit' : 'target')}
        </span>
        {projected !== null && (
          <span className="text-muted font-medium">On course for {formatNumber(projected, 'percent')}</span>
        )}
      </p>
      <div className="bg-accent-soft relative h-1.5 rounded-full">
        <div
          className="bg-series-1 h-full rounded-full transition-[width] duration-500"
          style={{ width: along(share) }}
        />
        {pace && (
          <div
            title="Where it needs to be by now"
            className="bg-ink ring-surface absolute -top-1 -ml-px h-3.5 w-0.5 rounded-full ring-2"
            style={{ left: along(pace.expected) }}
          />
        )}
      </div>
    </div>
  );
}
