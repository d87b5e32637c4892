import type { Reading } from '@/lib/dashboards/plan';
import type { Tile } from '@/lib/dashboards/schema';

export interface TileProps<Type extends Tile['type']> {
  tile: Extract<Tile, { type: Type }>;
  reading: Extract<Reading, { type: Type }>;
  timeZone: string;
}
