import type { Program } from '@/lib/apps/program';
import type { TopicBatch } from './batch';
import { prepare } from './prepare';
import { startingProgress, type Progress } from './progress';
import { horizons, step, type Moment, type StepResult } from './step';
import { byQueue, isDue, queueEnd, type LoadedTimers, type Queue } from './timers';

/** An app whose state is all in memory, for when there is no server. */
export class AppInMemory {
  constructor(
    readonly program: Program,
    readonly state = new Map<string, unknown>(),
    public progress: Progress = startingProgress(),
  ) {}

  feed(topicBatches: TopicBatch[], now?: Moment['now']): StepResult {
    const { program, progress, state } = this;
    const batches = topicBatches.map((batch) => prepare(program, batch));
    const moment = { behind: [], now };
    const due = horizons(program, progress, batches, moment);
    const timers = byQueue((queue) => this.timers(queue, due[queue]));
    const result = step(program, { ...moment, progress, batches, timers, read: (key) => state.get(key) });
    for (const [key, row] of result.changes) {
      if (row === null) state.delete(key);
      else state.set(key, row);
    }
    this.progress = result.progress;
    return result;
  }

  private timers(queue: Queue, horizon: number): LoadedTimers {
    const earliest = this.progress.earliestTimer[queue];
    if (!isDue(earliest, horizon)) return { keys: [], next: earliest };
    const end = queueEnd(queue);
    return { keys: [...this.state.keys()].filter((key) => key >= earliest! && key < end), next: null };
  }
}
