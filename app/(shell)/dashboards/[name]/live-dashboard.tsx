'use client';

import type { ReactNode } from 'react';
import { RangePicker } from '@/app/(shell)/dashboards/[name]/range-picker';
import { LiveStatus } from '@/app/_tiles/live-status';
import { TileGrid } from '@/app/_tiles/tile-grid';
import { type FeedStart, useFeed } from '@/app/_tiles/use-feed';
import { Notice } from '@/app/_ui/notice';

interface LiveDashboardProps {
  start: FeedStart;
  /** What is wrong with the URL. */
  fault?: string;
  badge: ReactNode;
}

export function LiveDashboard({ start, fault, badge }: LiveDashboardProps): ReactNode {
  const feed = useFeed(start);
  const { dashboard, view, freshness } = feed;

  return (
    <>
      <header className="bg-canvas sticky top-0 z-10 -mx-4 -mt-3 grid gap-2 px-4 py-3 lg:-mx-8 lg:px-8">
        <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
          <div className="flex min-w-0 items-center gap-3">
            <h1 className="truncate text-2xl font-semibold tracking-tight">{dashboard.title ?? dashboard.name}</h1>
            {badge}
          </div>
          <div className="flex items-center justify-between gap-4 max-sm:w-full">
            <LiveStatus freshness={freshness} />
            <RangePicker view={view} />
          </div>
        </div>
        {fault && <Notice tone="warn">{fault} This is the usual range instead.</Notice>}
        {freshness.detail && <Notice tone="bad">{freshness.detail}</Notice>}
      </header>
      {dashboard.description && <p className="text-muted relative -mt-1 mb-3">{dashboard.description}</p>}
      <div className="mt-2 pt-1">
        <TileGrid feed={feed} />
      </div>
    </>
  );
}
