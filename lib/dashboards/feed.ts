import type { Pulse, Showing, StreamMessage } from '@/lib/dashboards/messages';
import { planTile } from '@/lib/dashboards/plan';
import { freshnessOf, pulseOf } from '@/lib/dashboards/pulse';
import { datasetOf } from '@/lib/dashboards/view';
import { watchTile } from '@/lib/dashboards/watch';
import { limits } from '@/lib/limits';
import type { WorkerLink } from '@/lib/link';

/** Lets the answers to one commit arrive, so that they go out together. */
const GATHER_MS = 40;

export interface FeedOptions {
  worker: Pick<WorkerLink, 'watch' | 'appStatuses' | 'isReady'>;
  /** Asked at each pulse. The feed ends once its definition or its view has changed. */
  isCurrent(): Promise<boolean>;
  signal: AbortSignal;
}

/**
 * One viewer's messages, in batches. Nothing is queued: each batch is made from the latest answers when it is
 * asked for, so a slow reader skips what it missed.
 */
export async function* dashboardFeed(
  showing: Showing,
  { worker, isCurrent, signal }: FeedOptions,
): AsyncGenerator<StreamMessage[]> {
  if (signal.aborted) return;
  const { dashboard, view } = showing;
  const datasets = dashboard.tiles.map((tile) => datasetOf(tile, dashboard));
  const changed = new Set<number>();
  const sent: string[] = [];
  let wake = (): void => {};
  let behind = false;

  const watches = dashboard.tiles.map((tile, index) =>
    watchTile(planTile(tile, dashboard, view, Date.now()), worker, () => {
      changed.add(index);
      wake();
    }),
  );
  // Not left to `finally`, which waits for a reader that may never ask again.
  const stopWatching = (): void => watches.splice(0).forEach((watch) => watch.stop());
  const leave = (): void => {
    stopWatching();
    wake();
  };
  signal.addEventListener('abort', leave);

  /** Ends early if a tile changes or the viewer leaves. */
  async function rest(ms: number): Promise<void> {
    if (changed.size > 0 || signal.aborted) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, ms);
      wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  function takeChanges(): StreamMessage[] {
    const indexes = [...changed];
    changed.clear();
    return indexes.flatMap((index) => {
      const update = watches.at(index)?.read(Date.now(), behind);
      const text = JSON.stringify(update);
      if (!update || text === sent[index]) return [];
      sent[index] = text;
      return { type: 'tile', index, update };
    });
  }

  try {
    yield [{ type: 'open', ...showing }];
    let pulseAt = 0;
    while (!signal.aborted) {
      if (Date.now() >= pulseAt) {
        if (!(await isCurrent())) return;
        const pulse = await takePulse(worker, datasets);
        behind = ['behind', 'stale'].includes(freshnessOf(pulse, 0).state);
        yield [{ type: 'pulse', pulse }];
        pulseAt = Date.now() + limits.streamPulseMs;
        // Pace and the names of baselines move with the clock alone.
        watches.forEach((_, index) => changed.add(index));
      }
      await rest(pulseAt - Date.now());
      await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
      const messages = takeChanges();
      if (messages.length > 0) yield messages;
    }
  } finally {
    signal.removeEventListener('abort', leave);
    stopWatching();
  }
}

async function takePulse(worker: FeedOptions['worker'], datasets: string[]): Promise<Pulse> {
  const down = { eventAgeMs: null, lag: 0, trouble: 'Processing is restarting.' };
  if (!worker.isReady()) return down;
  return worker.appStatuses().then(
    (apps) => pulseOf(apps, datasets, Date.now()),
    () => down,
  );
}
