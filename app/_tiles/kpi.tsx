import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { TargetBar } from '@/app/_tiles/target-bar';
import type { TileProps } from '@/app/_tiles/tile-props';
import { TrendChart } from '@/app/_tiles/trend-chart';
import { Badge } from '@/app/_ui/badge';
import { changeOf } from '@/lib/dashboards/change';
import { formatCell, formatNumber } from '@/lib/dashboards/format';

export function KpiBody({ tile, reading, timeZone }: TileProps<'kpi'>): ReactNode {
  const { value, trend, pace } = reading;
  if (typeof value === 'string') {
    return (
      <p className="text-xl font-semibold tracking-tight wrap-anywhere">{formatCell(value, undefined, timeZone)}</p>
    );
  }

  return (
    <>
      <data
        value={value ?? ''}
        title={formatNumber(value, tile.format, 'full')}
        className="text-[26px] leading-9 font-semibold tracking-tight wrap-anywhere tabular-nums lg:text-3xl/10"
      >
        {formatNumber(value, tile.format)}
      </data>
      <Comparison tile={tile} value={value} baseline={reading.baseline} />
      <div className="mt-auto pt-3">
        {tile.target && <TargetBar tile={tile} target={tile.target.value} value={value} pace={pace} />}
        {value !== null && trend && trend.times.length > 0 && (
          <div className="relative h-10">
            <TrendChart trend={trend} look={{ style: 'spark', timeZone }} label={`${tile.title} over time`} />
          </div>
        )}
      </div>
    </>
  );
}

interface ComparisonProps {
  tile: TileProps<'kpi'>['tile'];
  value: number | null;
  baseline: TileProps<'kpi'>['reading']['baseline'];
}

function Comparison({ tile, value, baseline }: ComparisonProps): ReactNode {
  if (value === null) return <p className="text-faint mt-1 text-xs/5">No values to measure</p>;
  if (!baseline) return null;
  if (baseline.value === null) return <p className="text-faint mt-1 text-xs/5">No earlier period</p>;

  const { direction, size, verdict } = changeOf(value, baseline.value, tile);
  const Arrow = direction === 'up' ? ArrowUp : ArrowDown;
  return (
    <p
      className="text-faint mt-1 flex flex-wrap items-center gap-x-1.5 text-xs/5"
      title={`${formatNumber(baseline.value, tile.format, 'full')} ${baseline.label}`}
    >
      <Badge tone={verdict} className="tabular-nums">
        {direction !== 'level' && <Arrow role="img" aria-label={direction} strokeWidth={2.5} />}
        {size}
      </Badge>
      vs {baseline.label}
    </p>
  );
}
