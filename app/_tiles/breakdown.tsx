import type { ReactNode } from 'react';
import { TileEmpty, TileFootnote } from '@/app/_tiles/states';
import type { TileProps } from '@/app/_tiles/tile-props';
import { formatNumber } from '@/lib/dashboards/format';

export function BreakdownBody({ tile, reading: { rows, more } }: TileProps<'breakdown'>): ReactNode {
  if (rows.length === 0) return <TileEmpty />;
  const largest = Math.max(...rows.map(({ value }) => Math.abs(value ?? 0))) || 1;

  return (
    <>
      <ol className="grid max-h-120 flex-1 grid-cols-[minmax(0,1fr)_auto] content-start gap-x-4 gap-y-1 overflow-y-auto text-[13px]">
        {rows.map(({ label, value }, index) => (
          <li key={index} className="col-span-2 grid h-8 grid-cols-subgrid items-center">
            <span className="relative flex h-full items-center">
              <span
                className="bg-series-1/13 dark:bg-series-1/22 absolute inset-y-0 left-0 rounded-md transition-[width] duration-500"
                style={{ width: `${(Math.abs(value ?? 0) / largest) * 100}%` }}
              />
              <span className="relative truncate px-2.5" title={label}>
                {label}
              </span>
            </span>
            <span className="text-right font-medium tabular-nums" title={formatNumber(value, tile.format, 'full')}>
              {formatNumber(value, tile.format)}
            </span>
          </li>
        ))}
      </ol>
      {more && (
        <TileFootnote>{tile.order ? 'Other values are not shown' : `Top ${rows.length}; there are more`}</TileFootnote>
      )}
    </>
  );
}
