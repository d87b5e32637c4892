import type { Showing, StreamMessage, TileUpdate } from '@/lib/dashboards/messages';
import type { Dashboard, Tile } from '@/lib/dashboards/schema';

/** What a page holds of a feed. */
export interface Board extends Showing {
  updates: Partial<Record<number, TileUpdate>>;
  /** Tiles that still show the figures of an earlier view. */
  outdated: number[];
}

/** Equal for two tiles that show the same figures, whatever their place, size and title. */
export function figuresKey(
  { title: _title, width: _width, height: _height, ...tile }: Tile,
  { dataset }: Dashboard,
): string {
  return JSON.stringify([tile, tile.dataset ?? dataset]);
}

export function advance(board: Board, message: Extract<StreamMessage, { type: 'open' | 'tile' }>): Board {
  if (message.type === 'tile') {
    const { index, update } = message;
    const outdated = board.outdated.filter((other) => other !== index);
    return { ...board, updates: { ...board.updates, [index]: update }, outdated };
  }

  const { dashboard, view, fault } = message;
  const text = ({ dashboard, view, fault }: Showing): string => JSON.stringify([dashboard, view, fault]);
  if (text(message) === text(board)) return board;

  // A tile keeps its figures until the new ones come, so that a filter or an edit does not blank the page.
  const before = board.dashboard.tiles.map((tile) => figuresKey(tile, board.dashboard));
  const sources = dashboard.tiles.map((tile, index) => {
    const key = figuresKey(tile, dashboard);
    return before[index] === key ? index : before.indexOf(key);
  });
  const isSameView = JSON.stringify(view) === JSON.stringify(board.view);
  return {
    dashboard,
    view,
    fault,
    updates: Object.fromEntries(sources.map((source, index) => [index, board.updates[source]])),
    outdated: sources.flatMap((source, index) => (isSameView && !board.outdated.includes(source) ? [] : index)),
  };
}
