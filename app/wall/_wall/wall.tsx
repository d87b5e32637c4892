'use client';

import { Link2Off, LayoutDashboard } from 'lucide-react';
import { type CSSProperties, type ReactNode, useCallback, useState, useSyncExternalStore } from 'react';
import { EmptyState } from '@/app/_ui/empty-state';
import { WallBoard } from '@/app/wall/_wall/wall-board';
import { WallControls } from '@/app/wall/_wall/wall-controls';
import type { FeedRequest, Showing } from '@/lib/dashboards/messages';

export interface WallProps {
  boards: { start: Showing; request: FeedRequest }[];
  /** How long each screen is shown. */
  seconds: number;
  /** Where someone who is signed in goes back to. */
  exit?: string;
}

/** A wall is laid out for 1080p and scaled to fit, so that it reads the same from across the room on any screen. */
const screenScale = (): number => Math.min(innerWidth / 1920, innerHeight / 1080);

function onResize(notify: () => void): () => void {
  window.addEventListener('resize', notify);
  return () => window.removeEventListener('resize', notify);
}

/** Shows each screen of each dashboard in turn. All their feeds stay open, so each comes up with its figures. */
export function Wall({ boards, seconds, exit }: WallProps): ReactNode {
  // A dashboard has no screens once it is deleted, or its link revoked.
  const [screenCounts, setScreenCounts] = useState(() => boards.map(() => 1));
  const scale = useSyncExternalStore(onResize, screenScale, () => 1);
  const [turn, setTurn] = useState(0);
  const report = useCallback(
    (board: number, count: number) => setScreenCounts((all) => (all[board] === count ? all : all.with(board, count))),
    [],
  );
  const step = useCallback((by: number) => setTurn((current) => current + by), []);

  const screens = screenCounts.flatMap((count, board) =>
    Array.from({ length: count }, (_, screen) => ({ board, screen })),
  );
  const position = ((turn % screens.length) + screens.length) % screens.length;
  const shown = screens.at(position);

  return (
    <main
      data-wall
      style={{ '--scale': scale } as CSSProperties}
      className="flex min-h-dvh flex-col gap-4 p-4 lg:fixed lg:h-[calc(100dvh/var(--scale))] lg:min-h-0 lg:w-[calc(100vw/var(--scale))] lg:origin-top-left lg:scale-(--scale) lg:overflow-hidden lg:px-6 lg:pt-5 lg:pb-2"
    >
      {boards.map((board, index) => (
        <WallBoard
          key={index}
          {...board}
          index={index}
          screen={shown?.board === index ? shown.screen : undefined}
          onScreens={report}
        />
      ))}
      {shown ? (
        <WallControls position={position} count={screens.length} seconds={seconds} onStep={step} exit={exit} />
      ) : (
        <NothingToShow revoked={boards.length > 0} />
      )}
    </main>
  );
}

export function NothingToShow({ revoked }: { revoked: boolean }): ReactNode {
  return (
    <div className="m-auto">
      <h1 className="sr-only">Wall</h1>
      <EmptyState icon={revoked ? Link2Off : LayoutDashboard} title="This wall has nothing to show">
        {revoked ? 'Its link has been revoked, or its dashboards deleted.' : 'Its dashboards have been deleted.'} A new
        link can be made under Walls.
      </EmptyState>
    </div>
  );
}
