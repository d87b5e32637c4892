import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { TileCard } from '@/app/_tiles/tile-card';
import type { Feed } from '@/app/_tiles/use-feed';
import type { Tile } from '@/lib/dashboards/schema';

export function TileGrid({ feed, only }: { feed: Feed; only?: Tile['type'] }): ReactNode {
  const { dashboard, view, updates, freshness } = feed;
  return (
    <div
      className={clsx(
        'grid grid-cols-12 gap-3 transition lg:gap-4',
        freshness.state === 'stale' && 'opacity-60 grayscale',
      )}
    >
      {dashboard.tiles.map(
        (tile, index) =>
          (!only || tile.type === only) && (
            <TileCard
              key={index}
              tile={tile}
              update={updates[index]}
              dashboard={dashboard.name}
              timeZone={view.timeZone}
            />
          ),
      )}
    </div>
  );
}
