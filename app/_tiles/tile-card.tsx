import { clsx } from 'clsx';
import { Info } from 'lucide-react';
import { type ComponentType, type CSSProperties, memo } from 'react';
import { BreakdownBody } from '@/app/_tiles/breakdown';
import { KpiBody } from '@/app/_tiles/kpi';
import { TileFailure, TileLoading } from '@/app/_tiles/states';
import { TableBody } from '@/app/_tiles/table';
import { TileBoundary } from '@/app/_tiles/tile-boundary';
import type { TileProps } from '@/app/_tiles/tile-props';
import { TimeseriesBody } from '@/app/_tiles/timeseries';
import { Badge } from '@/app/_ui/badge';
import { cardClass } from '@/app/_ui/card';
import type { TileUpdate } from '@/lib/dashboards/messages';
import { PRESETS } from '@/lib/dashboards/presets';
import type { Tile } from '@/lib/dashboards/schema';

const BODIES: { [Type in Tile['type']]: ComponentType<TileProps<Type>> } = {
  kpi: KpiBody,
  timeseries: TimeseriesBody,
  breakdown: BreakdownBody,
  table: TableBody,
};

interface TileCardProps {
  tile: Tile;
  update: TileUpdate | undefined;
  dashboard: string;
  timeZone: string;
}

export const TileCard = memo(function TileCard({ tile, update, ...shared }: TileCardProps) {
  const data = update && 'data' in update ? update.data : undefined;
  const Body = BODIES[tile.type] as ComponentType<TileProps<Tile['type']>>;
  const isKpi = tile.type === 'kpi';

  return (
    <section
      aria-label={tile.title}
      aria-busy={!update}
      style={{ '--width': tile.width } as CSSProperties}
      className={clsx(
        cardClass,
        'flex flex-col p-4 lg:col-span-(--width) lg:px-5',
        isKpi ? 'col-span-6 min-h-40' : 'col-span-12 min-h-48 lg:min-h-68',
      )}
    >
      <header className={clsx('flex items-start justify-between gap-2', isKpi ? 'mb-1' : 'mb-3')}>
        <h2
          className={clsx(
            'min-w-0 leading-5 wrap-anywhere',
            isKpi ? 'text-muted text-[13px] font-medium' : 'font-semibold',
          )}
        >
          {tile.title}
        </h2>
        {data?.range && <Badge>{data.range === 'all' ? 'All time' : PRESETS[data.range].label}</Badge>}
      </header>
      {!update && <TileLoading small={isKpi} />}
      {update && 'problem' in update && <TileFailure problem={update.problem} />}
      {data && (
        <TileBoundary resetKeys={[data]}>
          <Body tile={tile} reading={data.reading} {...shared} />
        </TileBoundary>
      )}
      {data?.caveats.map((caveat) => (
        <p key={caveat} className="text-warn mt-2 flex gap-1.5 text-xs wrap-anywhere">
          <Info className="mt-px size-3.5 shrink-0" />
          {caveat}
        </p>
      ))}
    </section>
  );
});
