import type { TileUpdate } from '@/lib/dashboards/messages';
import type { TilePlan } from '@/lib/dashboards/plan';
import type { Queries, Results } from '@/lib/dashboards/tiles/scope';
import type { LiveUpdate, WorkerLink } from '@/lib/link';
import type { ProblemDetails } from '@/lib/problem';

export interface TileWatch {
  /** Nothing until each of its queries has answered, so that a tile never shows half of its figures. */
  read(now: number, behind?: boolean): TileUpdate | undefined;
  stop(): void;
}

type Answers = { results: Results } | { problem: ProblemDetails } | undefined;

/** Keeps the latest answer to each of a tile's queries, and to those that follow from the answers. */
export function watchTile(plan: TilePlan, worker: Pick<WorkerLink, 'watch'>, onChange: () => void): TileWatch {
  const [first, second] = [queryWatcher(worker, onChange), queryWatcher(worker, onChange)];
  first.answers(plan.queries);

  return {
    read(now, behind) {
      const asked = first.answers(plan.queries);
      if (!asked || 'problem' in asked) return asked;
      const followed = second.answers(plan.followUps(asked.results));
      if (!followed || 'problem' in followed) return followed;
      return { data: plan.read({ ...asked.results, ...followed.results }, now, behind) };
    },
    stop: () => [first, second].forEach((watcher) => watcher.answers({})),
  };
}

/** Watches just the queries that it was last asked about. */
function queryWatcher(worker: Pick<WorkerLink, 'watch'>, onChange: () => void): { answers(queries: Queries): Answers } {
  const watched = new Map<string, { latest?: LiveUpdate; stop?: () => void }>();

  return {
    answers(queries) {
      const wanted = Object.entries(queries).map(([part, query]) => ({ part, query, key: JSON.stringify(query) }));
      for (const [key, { stop }] of watched) {
        if (wanted.some((each) => each.key === key)) continue;
        stop?.();
        watched.delete(key);
      }
      for (const { query, key } of wanted) {
        if (watched.has(key)) continue;
        const entry: { latest?: LiveUpdate; stop?: () => void } = {};
        watched.set(key, entry);
        entry.stop = worker.watch(query, (update) => {
          entry.latest = update;
          onChange();
        });
      }

      const results: Results = {};
      for (const { part, key } of wanted) {
        const update = watched.get(key)?.latest;
        if (!update || 'problem' in update) return update;
        results[part] = update.result;
      }
      return { results };
    },
  };
}
