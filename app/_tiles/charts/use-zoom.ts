import { bucketEnd, type Buckets } from '@/app/_tiles/charts/axes';
import { useExplore } from '@/app/_tiles/explore';
import type { Tile } from '@/lib/dashboards/schema';

/** None for a tile with a range of its own, which would stay as it is while all the others zoomed. */
export function useZoom(
  tile: Tile,
  buckets: Buckets,
  zone: string,
): ((first: number, last: number) => void) | undefined {
  const { interactive, zoom } = useExplore();
  if (!interactive || ('range' in tile && tile.range !== undefined)) return undefined;
  return (first, last) => zoom(buckets.times[first], bucketEnd(buckets, last, zone));
}
