import type { LucideIcon } from 'lucide-react';
import { createContext, useContext } from 'react';
import type { Filter } from '@/lib/dashboards/exploration';
import type { Reading } from '@/lib/dashboards/plan';
import type { Json } from '@/lib/query/schema';

/** What a tile can do to the page around it. Fields may be given with or without quotes. */
export interface Explore {
  /** False on a wall, in the builder and in previews: draw nothing that invites a click. */
  interactive: boolean;
  filters: Filter[];
  toggleFilter(field: string, value: Json): void;
  /** Replaces the filters on these fields, in one step. One with no values is removed. */
  setFilters(filters: Filter[]): void;
  /** Narrows the dashboard's range to [from, to), in epoch milliseconds. */
  zoom(from: number, to: number): void;
  /** Goes one level down this tile's hierarchy, into the group with this value. */
  drill(value: Json): void;
  drillUp(): void;
  /** From 0. */
  setPage(page: number): void;
  /** Opens the records behind this tile: its range, condition and drill, the page's filters, and these. */
  openRecords(extraFilters?: Filter[]): void;
  /**
   * The address of one case's timeline, if this field identifies a case in the tile's dataset.
   * With `dataset`, any field there will do.
   */
  caseLink(field: string, value: Json, dataset?: string): string | undefined;
  /** Opens “Explain this” on the bucket of this time chart that starts at `time`. */
  explain?(reading: Reading, time: number): void;
  /** For the tile's menu. */
  exports?: { figures: string; records: string };
  actions?: TileAction[];
}

/** Something to make of a tile, such as a forecast. */
export interface TileAction {
  icon: LucideIcon;
  label: string;
  run(): void;
}

const ignore = (): undefined => undefined;

export const ExploreContext = createContext<Explore>({
  interactive: false,
  filters: [],
  toggleFilter: ignore,
  setFilters: ignore,
  zoom: ignore,
  drill: ignore,
  drillUp: ignore,
  setPage: ignore,
  openRecords: ignore,
  caseLink: ignore,
});

export function useExplore(): Explore {
  return useContext(ExploreContext);
}
