import type { TileUpdate } from '@/lib/dashboards/messages';
import type { TilePlan } from '@/lib/dashboards/plan';
import type { Results } from '@/lib/dashboards/tiles/scope';
import type { LiveUpdate, WorkerLink } from '@/lib/link';

export interface TileWatch {
  /** Nothing until each of its queries has answered, so that a tile never shows half of its figures. */
  read(now: number): TileUpdate | undefined;
  stop(): void;
}

/** Keeps the latest answer to each of a tile's queries. */
export function watchTile(plan: TilePlan, worker: Pick<WorkerLink, 'watch'>, onChange: () => void): TileWatch {
  const latest = new Map<string, LiveUpdate>();
  const stops = Object.entries(plan.queries).map(([part, query]) =>
    worker.watch(query, (update) => {
      latest.set(part, update);
      onChange();
    }),
  );

  return {
    read(now) {
      const results: Results = {};
      for (const part of Object.keys(plan.queries)) {
        const update = latest.get(part);
        if (!update || 'problem' in update) return update;
        results[part] = update.result;
      }
      return { data: plan.read(results, now) };
    },
    stop: () => stops.forEach((stop) => stop()),
  };
}
