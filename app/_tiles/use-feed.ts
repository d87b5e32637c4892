import { useRouter } from 'next/navigation';
import { useEffect, useState } from 'react';
import { connect } from '@/app/_tiles/connection';
import type { Pulse, StreamMessage, TileUpdate } from '@/lib/dashboards/messages';
import { type Freshness, freshnessOf } from '@/lib/dashboards/pulse';
import type { Dashboard } from '@/lib/dashboards/schema';
import type { View } from '@/lib/dashboards/view';

/** What the server rendered the page with. */
export interface FeedStart {
  dashboard: Dashboard;
  view: View;
  /** The URL's query string. */
  search: string;
}

interface Board {
  dashboard: Dashboard;
  view: View;
  updates: Partial<Record<number, TileUpdate>>;
}

export interface Feed extends Board {
  freshness: Freshness;
}

const same = (a: unknown, b: unknown): boolean => JSON.stringify(a) === JSON.stringify(b);

function advance(board: Board, message: Exclude<StreamMessage, { type: 'pulse' }>): Board {
  if (message.type === 'tile') return { ...board, updates: { ...board.updates, [message.index]: message.update } };
  const { dashboard, view } = message;
  // A reconnection keeps the figures on show, unless they belong to other tiles or another range.
  return same([dashboard, view.range], [board.dashboard, board.view.range]) ? board : { dashboard, view, updates: {} };
}

/** Follows a dashboard's stream. Give its component a `key`, so that another URL starts afresh. */
export function useFeed({ dashboard, view, search }: FeedStart): Feed {
  const router = useRouter();
  const [board, setBoard] = useState<Board>({ dashboard, view, updates: {} });
  const [freshness, setFreshness] = useState(() => freshnessOf(undefined, 0));
  const url = `/api/v1/dashboards/${dashboard.name}/stream?${search}`;

  useEffect(() => {
    let pulse: Pulse | undefined;
    let heardAt = Date.now();
    function judge(): void {
      const next = freshnessOf(pulse, Date.now() - heardAt);
      setFreshness((current) => (same(current, next) ? current : next));
    }

    const clock = setInterval(() => document.hidden || judge(), 1000);
    const disconnect = connect(url, {
      onStart() {
        [pulse, heardAt] = [undefined, Date.now()];
        judge();
      },
      onMessage(message) {
        if (message.type !== 'pulse') return setBoard((current) => advance(current, message));
        [pulse, heardAt] = [message.pulse, Date.now()];
        judge();
      },
      // The page itself knows what to show: the sign-in, or that there is no such dashboard.
      onRefused: () => router.refresh(),
    });
    return () => {
      clearInterval(clock);
      disconnect();
    };
  }, [url, router]);

  return { ...board, freshness };
}
