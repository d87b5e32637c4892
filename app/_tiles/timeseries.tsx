import type { ReactNode } from 'react';
import { TileEmpty, TileFootnote } from '@/app/_tiles/states';
import type { TileProps } from '@/app/_tiles/tile-props';
import { TrendChart } from '@/app/_tiles/trend-chart';

export function TimeseriesBody({ tile, reading, timeZone }: TileProps<'timeseries'>): ReactNode {
  if (reading.times.length === 0) return <TileEmpty />;
  const { style, format, title, split } = tile;

  return (
    <>
      <div className="relative min-h-48 flex-1">
        <TrendChart trend={reading} look={{ style, format, timeZone, every: reading.every }} label={title} />
      </div>
      {split !== undefined && (
        <ul className="text-muted mt-2 flex flex-wrap gap-x-4 gap-y-1 text-xs">
          {reading.series.map(({ name }, index) => (
            <li key={index} className="flex max-w-48 items-center gap-1.5">
              <span className="size-2 shrink-0 rounded-xs" style={{ background: `var(--color-series-${index + 1})` }} />
              <span className="truncate">{name}</span>
            </li>
          ))}
        </ul>
      )}
      {reading.more && <TileFootnote>Only the {reading.series.length} largest are drawn</TileFootnote>}
    </>
  );
}
