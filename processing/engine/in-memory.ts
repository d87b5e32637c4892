import type { Program } from '@/lib/apps/program';
import type { TopicBatch } from './batch';
import { horizons, type Moment } from './deadlines';
import { startingProgress, type Progress } from './progress';
import { slicesOf, type Piece } from './slices';
import { Step, type Emitted } from './step';
import { QUEUES, isDue, queueEnd } from './timers';

/** An app whose state is all in memory, for when there is no server. */
export class AppInMemory {
  constructor(
    readonly program: Program,
    readonly state = new Map<string, unknown>(),
    public progress: Progress = startingProgress(),
  ) {}

  /** One step. It must be read to its end. */
  *feed(batches: TopicBatch[], now?: Moment['now'], sliceRecords?: number): Generator<Emitted> {
    const { program, state } = this;
    const step = new Step(program, this.progress, (key) => state.get(key));
    for (const slice of slicesOf(program, batches, [], sliceRecords)) yield this.take(step, slice);
    yield this.take(step, { behind: [], now });
    yield step.finish();
    for (const [key, row] of step.changes) {
      if (row === null) state.delete(key);
      else state.set(key, row);
    }
    this.progress = step.progress;
  }

  private take(step: Step, input: Piece[] | Moment): Emitted {
    const due = horizons(this.program, step.progress, input);
    for (const queue of QUEUES) {
      const [from, end] = [step.timers.firstUnloaded[queue], queueEnd(queue)];
      if (isDue(from, due[queue]))
        step.timers.load(
          queue,
          [...this.state.keys()].filter((key) => key >= from! && key < end),
          null,
        );
    }
    return step.try(input).keep();
  }
}
