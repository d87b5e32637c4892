import { planTile } from '@/lib/dashboards/plan';
import { dashboardSchema } from '@/lib/dashboards/schema';

/** A Monday, 14:00 in London. */
export const NOW = Date.parse('2026-03-09T14:00:00Z');

export function boardOf(tiles, settings = {}) {
  const titled = tiles.map((tile) => ({ title: 'Tile', ...tile }));
  return dashboardSchema.parse({ kind: 'dashboard', name: 'shop', dataset: 'sales', tiles: titled, ...settings });
}

export function viewOf(range = 'today', begins = 0) {
  return {
    range,
    choice: 'custom',
    timeZone: 'Europe/London',
    filters: [],
    compare: 'default',
    tiles: {},
    lacks: {},
    begins: { sales: begins },
  };
}

export function planOf(tile, view = viewOf()) {
  const board = boardOf([tile]);
  return planTile(board.tiles[0], board, view, NOW);
}
