'use client';

import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { RemoveDemo } from '@/app/(shell)/_home/remove-demo';
import { LiveStatus } from '@/app/_tiles/live-status';
import { TileGrid } from '@/app/_tiles/tile-grid';
import { useFeed } from '@/app/_tiles/use-feed';
import { ButtonLink } from '@/app/_ui/button';
import type { Showing } from '@/lib/dashboards/messages';

export function DemoPreview({ start, badge }: { start: Showing; badge: ReactNode }): ReactNode {
  const feed = useFeed(start, { name: start.dashboard.name, search: '' });
  const { name, title, tiles } = feed.dashboard;

  return (
    <section>
      <div className="mb-4 flex flex-wrap items-center justify-between gap-3">
        <div className="flex flex-wrap items-center gap-3">
          <h2 className="text-base font-semibold">Demo: {title ?? name}</h2>
          {badge}
          <LiveStatus freshness={feed.freshness} />
        </div>
        <div className="flex gap-2 max-sm:flex-row-reverse">
          <RemoveDemo />
          <ButtonLink href={`/dashboards/${name}`} size="sm">
            Open the demo
            <ArrowRight />
          </ButtonLink>
        </div>
      </div>
      <TileGrid feed={feed} only={tiles.flatMap(({ type }, index) => (type === 'kpi' ? index : []))} />
    </section>
  );
}
