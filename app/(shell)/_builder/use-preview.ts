import { useEffect, useState } from 'react';
import { type Review, reviewDraft } from '@/app/(shell)/_builder/actions';
import { type Draft, toWritten } from '@/app/(shell)/_builder/draft';
import { TYPING_PAUSE_MS } from '@/app/_forms/use-answer';
import { type Feed, useFeed } from '@/app/_tiles/use-feed';
import { figuresKey } from '@/lib/dashboards/board';
import type { Showing, TileUpdate } from '@/lib/dashboards/messages';
import type { Dashboard, Tile } from '@/lib/dashboards/schema';
import type { Issue } from '@/lib/problem';

export interface TilePreview {
  /** None while it is at fault, or has yet to be checked. */
  tile?: Tile;
  update?: TileUpdate;
  issues: Issue[];
}

export interface Preview {
  feed: Feed;
  /** Of the dashboard's own settings. */
  issues: Issue[];
  of(key: number): TilePreview;
}

function nothingYet(timeZone: string): Showing {
  return {
    dashboard: { kind: 'dashboard', name: 'draft', range: '24h', tiles: [] },
    view: { range: '24h', choice: '24h', timeZone, filters: [], compare: 'default', tiles: {}, begins: {}, lacks: {} },
  };
}

/** Has the server check the draft as it changes, and follows the live figures of its sound tiles. */
export function usePreview(draft: Draft, timeZone: string): Preview {
  const [checked, setChecked] = useState<Review & { keys: number[] }>();

  useEffect(() => {
    let isLatest = true;
    async function check(): Promise<void> {
      const review = await reviewDraft(toWritten(draft));
      if (!isLatest) return;
      // While a setting is at fault, the preview goes on with the last sound ones.
      setChecked((last) => ({
        ...review,
        dashboard: review.dashboard ?? last?.dashboard,
        keys: draft.tiles.map(({ key }) => key),
      }));
    }
    const isTyping = document.activeElement?.matches('input, textarea');
    // If the server is away the feed says so, and the next edit asks again.
    const timer = setTimeout(() => check().catch(() => {}), isTyping ? TYPING_PAUSE_MS : 0);
    return () => {
      isLatest = false;
      clearTimeout(timer);
    };
  }, [draft]);

  const tiles = checked?.tiles.flatMap(({ tile }) => tile ?? []) ?? [];
  const sound: Dashboard | undefined =
    checked?.dashboard && tiles.length > 0 ? { ...checked.dashboard, tiles } : undefined;
  const feed = useFeed(nothingYet(timeZone), sound && { draft: sound });
  const shown = feed.dashboard.tiles.map((tile) => figuresKey(tile, feed.dashboard));

  return {
    feed,
    issues: checked?.issues ?? [],
    of(key) {
      const { tile, issues } = checked?.tiles[checked.keys.indexOf(key)] ?? { issues: [] };
      return { tile, issues, update: tile && sound && feed.updates[shown.indexOf(figuresKey(tile, sound))] };
    },
  };
}
