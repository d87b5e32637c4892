import { BellPlus, TrendingUp } from 'lucide-react';
import { forecastTile } from '@/app/(shell)/forecasts/actions';
import type { TileAction } from '@/app/_tiles/explore';
import type { Tile } from '@/lib/dashboards/schema';

export interface TilePlace {
  dashboard: string;
  index: number;
  /** The page's query string. */
  search: string;
  mayEdit: boolean;
  /** Of a new alert on what it shows, if it has a figure. */
  alertLink?: string;
  go(path: string): void;
  onFailure(message: string): void;
}

/** What a tile's menu offers above its records and exports. */
export function actionsOf(tile: Tile, place: TilePlace): TileAction[] {
  const { dashboard, index, search, mayEdit, alertLink, go, onFailure } = place;
  const actions: TileAction[] = [];
  if (tile.type === 'forecast')
    actions.push({ icon: TrendingUp, label: 'How good is it?', run: () => go(`/forecasts/${tile.forecast}`) });
  if (tile.type === 'timeseries' && !tile.open && mayEdit) {
    const make = async (): Promise<void> => {
      const made = await forecastTile(dashboard, index, search);
      if ('name' in made) go(`/forecasts/${made.name}`);
      else onFailure(made.failure);
    };
    actions.push({ icon: TrendingUp, label: 'Forecast this', run: () => void make() });
  }
  if (alertLink && mayEdit) actions.push({ icon: BellPlus, label: 'Alert on this', run: () => go(alertLink) });
  return actions;
}
