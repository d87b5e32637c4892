import { TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useSyncExternalStore } from 'react';
import { SimulatedBadge } from '@/app/(shell)/_shell/simulated-badge';
import { LiveStatus } from '@/app/_tiles/live-status';
import { TileGrid } from '@/app/_tiles/tile-grid';
import { useFeed } from '@/app/_tiles/use-feed';
import { localTime } from '@/lib/dashboards/format';
import { screensOf } from '@/lib/dashboards/layout';
import type { FeedRequest, Showing } from '@/lib/dashboards/messages';
import { nameOfRange } from '@/lib/dashboards/view';

interface WallBoardProps {
  start: Showing;
  request: FeedRequest;
  index: number;
  /** None while it is another dashboard's turn. */
  screen: number | undefined;
  onScreens(index: number, count: number): void;
}

export function WallBoard({ start, request, index, screen, onScreens }: WallBoardProps): ReactNode {
  const feed = useFeed(start, request);
  const { dashboard, view, freshness, refusal } = feed;
  const screens = refusal ? [] : screensOf(dashboard.tiles);
  useEffect(() => onScreens(index, screens.length), [index, screens.length, onScreens]);

  const tiles = screen === undefined ? undefined : screens.at(screen);
  if (!tiles) return null;
  return (
    <>
      <header className="flex flex-wrap items-center gap-x-5 gap-y-1 px-1">
        <h1 className="truncate text-2xl font-semibold tracking-tight lg:text-4xl/tight">
          {dashboard.title ?? dashboard.name}
        </h1>
        <p className="text-muted text-lg lg:text-2xl">{nameOfRange(view.range, view.timeZone)}</p>
        <span className="lg:[zoom:1.4]">
          <SimulatedBadge name={dashboard.name} />
        </span>
        <span className="ml-auto lg:[zoom:1.8]">
          <LiveStatus freshness={freshness} />
        </span>
        <Clock zone={view.timeZone} />
      </header>
      {freshness.detail && (
        <p
          role="alert"
          className="bg-bad-soft text-bad flex items-center gap-3 rounded-xl px-5 py-3 text-lg font-medium lg:text-3xl"
        >
          <TriangleAlert className="size-[1em] shrink-0" />
          {freshness.detail}
        </p>
      )}
      <div className="min-h-0 flex-1">
        <TileGrid feed={feed} only={tiles} />
      </div>
    </>
  );
}

function eachSecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1000);
  return () => clearInterval(timer);
}

function Clock({ zone }: { zone: string }): ReactNode {
  const time = useSyncExternalStore(
    eachSecond,
    () => localTime(Date.now(), zone).toFormat('HH:mm'),
    () => '',
  );
  return <time className="text-2xl font-medium tabular-nums lg:text-4xl">{time}</time>;
}
