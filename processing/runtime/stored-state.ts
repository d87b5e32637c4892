import { LRUCache } from 'lru-cache';
import type { Program } from '@/lib/apps/program';
import { limits } from '@/lib/limits';
import type { CheckpointReader } from '../checkpoints/checkpoint-store';
import type { PreparedBatch } from '../engine/prepare';
import type { Progress } from '../engine/progress';
import { isWorthCaching } from '../engine/state-keys';
import { horizons, step, type Moment, type StepResult } from '../engine/step';
import { QUEUES, byQueue, isDue, queueEnd, timerKey, type LoadedTimers, type Queue } from '../engine/timers';

/** Roughly what a cache entry costs beyond its JSON. */
const ENTRY_BYTES = 50;

/** An app's state on disk, behind a bounded cache. */
export class StoredState {
  private readonly cache: LRUCache<string, NonNullable<unknown>>;

  constructor(
    private readonly program: Program,
    private readonly checkpoints: CheckpointReader,
    cacheBytes: number = limits.stateCacheBytes,
    private readonly timersMax: number = limits.stepTimersMax,
  ) {
    this.cache = new LRUCache({ maxSize: cacheBytes });
  }

  /**
   * The engine cannot wait for a disk, and which rows it needs can depend on what other rows hold. So it runs on the
   * guess that whatever is not in memory does not exist. The guesses are checked in one read, and if any was wrong it
   * runs again. For new keys and cached ones, which is nearly all, it runs once.
   */
  async step(progress: Progress, batches: PreparedBatch[], moment: Moment): Promise<StepResult> {
    const due = horizons(this.program, progress, batches, moment);
    const timers = byQueue((queue): LoadedTimers => ({ keys: [], next: progress.earliestTimer[queue] }));
    for (const queue of QUEUES) {
      if (isDue(timers[queue].next, due[queue]))
        timers[queue] = await this.loadTimers(queue, timers[queue].next!, due[queue]);
    }

    // Null where the store has no row. These stay for the whole step, whatever the cache lets go.
    const fetched = new Map<string, unknown>();
    const guesses = new Set<string>();
    const read = (key: string): unknown => {
      const row = fetched.get(key) ?? this.cache.get(key);
      if (row === undefined && !fetched.has(key)) guesses.add(key);
      return row;
    };
    for (const { records } of batches) for (const { seenId } of records) if (seenId !== undefined) guesses.add(seenId);
    await this.fetch(guesses, fetched);
    for (;;) {
      const result = step(this.program, { ...moment, progress, batches, timers, read });
      if (!(await this.fetch(guesses, fetched))) return result;
    }
  }

  /** Gives the changes as rows to commit. If the commit fails, this state is ahead of the store and must be let go. */
  accept(changes: StepResult['changes']): Map<string, string | null> {
    const rows = new Map<string, string | null>();
    for (const [key, row] of changes) {
      const json = row === null ? null : JSON.stringify(row);
      rows.set(key, json);
      if (!isWorthCaching(key)) continue;
      if (json === null) this.cache.delete(key);
      else this.cache.set(key, row!, { size: key.length + json.length + ENTRY_BYTES });
    }
    return rows;
  }

  /** Whether any of the keys had a row. */
  private async fetch(wanted: Set<string>, into: Map<string, unknown>): Promise<boolean> {
    if (wanted.size === 0) return false;
    const keys = [...wanted];
    wanted.clear();
    const found = await this.checkpoints.get(keys);
    found.forEach((json, index) => into.set(keys[index], json === undefined ? null : JSON.parse(json)));
    return found.some((json) => json !== undefined);
  }

  private async loadTimers(queue: Queue, from: string, horizon: number): Promise<LoadedTimers> {
    const [beyond, end] = [timerKey(queue, horizon + 1, ''), queueEnd(queue)];
    const found = await this.checkpoints.scan({ from, to: beyond, limit: this.timersMax + 1 });
    const keys = found.map(([key]) => key);
    if (keys.length > this.timersMax) return { next: keys.pop()!, keys };
    const [first] = await this.checkpoints.scan({ from: beyond, to: end, limit: 1 });
    return { keys, next: first?.[0] ?? null };
  }
}
