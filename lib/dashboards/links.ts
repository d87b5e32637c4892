import { withFilter } from '@/lib/dashboards/exploration';
import type { Json } from '@/lib/query/schema';

export function withSearch(path: string, params: URLSearchParams): string {
  return params.size > 0 ? `${path}?${params}` : path;
}

/** `key` is the case's fields in that dataset, with their values. The view comes along, for the zone and the way back. */
export function casePath(dashboard: string, view: URLSearchParams, dataset: string, key: [string, Json][]): string {
  const start = new URLSearchParams({ dataset, ...(view.size > 0 && { view: view.toString() }) });
  const params = key.reduce((sofar, [field, value]) => withFilter(sofar, { field, values: [value] }), start);
  return withSearch(`/dashboards/${dashboard}/case`, params);
}

function forTile(view: URLSearchParams, tile: number): URLSearchParams {
  const params = new URLSearchParams(view);
  params.set('tile', String(tile));
  return params;
}

export function recordsPath(dashboard: string, view: URLSearchParams, tile: number): string {
  return withSearch(`/dashboards/${dashboard}/records`, forTile(view, tile));
}

export function exportPath(dashboard: string, view: URLSearchParams, tile: number, of: 'figures' | 'records'): string {
  return withSearch(`/api/v1/dashboards/${dashboard}/export/${of}`, forTile(view, tile));
}
