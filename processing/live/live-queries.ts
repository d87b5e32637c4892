import { limits } from '@/lib/limits';
import type { LiveUpdate } from '@/lib/link';
import { movesWithTime } from '@/lib/query/run';
import type { Query } from '@/lib/query/schema';

type Listener = (update: LiveUpdate) => void;

interface Watched {
  query: Query;
  listeners: Set<Listener>;
  latest?: { update: LiveUpdate; json: string };
  isStale: boolean;
  /** Running, or resting after a run. */
  isBusy: boolean;
  clock?: NodeJS.Timeout;
}

/** How often a range such as "the last hour" is moved on, or a failed query tried again, when no data has changed. */
const CLOCK_MS = 5000;

/** However many queries are watched, they rest long enough to leave most of the time for processing. */
const REST_PER_RUN = 4;

/** Runs each distinct query once per change, however many watch it, and tells them only what is new. */
export class LiveQueries {
  private readonly watched = new Map<string, Watched>();

  constructor(private readonly run: (query: Query) => Promise<LiveUpdate>) {}

  watch(query: Query, listener: Listener): () => void {
    const key = JSON.stringify(query);
    const watched = this.watched.get(key) ?? { query, listeners: new Set(), isStale: true, isBusy: false };
    this.watched.set(key, watched);
    watched.listeners.add(listener);
    if (watched.latest) listener(watched.latest.update);
    else void this.refresh(watched);
    return () => {
      if (!watched.listeners.delete(listener) || watched.listeners.size > 0) return;
      clearTimeout(watched.clock);
      this.watched.delete(key);
    };
  }

  /** With no dataset: anything may have. */
  changed(dataset?: string): void {
    for (const watched of this.watched.values())
      if (!dataset || watched.query.dataset === dataset) this.markStale(watched);
  }

  private markStale(watched: Watched): void {
    watched.isStale = true;
    void this.refresh(watched);
  }

  private async refresh(watched: Watched): Promise<void> {
    if (watched.isBusy || !watched.isStale || watched.listeners.size === 0) return;
    watched.isBusy = true;
    watched.isStale = false;
    clearTimeout(watched.clock);
    const began = Date.now();
    const update = await this.run(watched.query);
    const json = JSON.stringify(update);
    if (json !== watched.latest?.json) {
      watched.latest = { update, json };
      for (const listener of watched.listeners) listener(update);
    }
    if (movesWithTime(watched.query) || 'problem' in update)
      watched.clock = setTimeout(() => this.markStale(watched), CLOCK_MS).unref();
    const restMs = Math.min(Math.max(limits.liveRefreshMs, REST_PER_RUN * (Date.now() - began)), limits.queryMs);
    setTimeout(() => {
      watched.isBusy = false;
      void this.refresh(watched);
    }, restMs).unref();
  }
}
