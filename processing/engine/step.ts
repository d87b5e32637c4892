import type { Program } from '@/lib/apps/program';
import { ValueError } from '@/lib/expressions/tree';
import { limits } from '@/lib/limits';
import type { RejectedEvent } from '@/lib/link';
import { newestOf, noteEvents, noteFilePart, timeAt } from './clock';
import { Draft, type ReadState } from './draft';
import { expire, scheduleForgetting } from './expiry';
import { forget } from './forget';
import { Outputs, type Output } from './outputs';
import { place } from './placement';
import type { Prepared, PreparedBatch } from './prepare';
import type { Progress } from './progress';
import { show } from './publish';
import { operationOf } from './state-keys';
import type { Summary } from './summary';
import { QUEUES, Timers, byQueue, isDue, type ByQueue, type LoadedTimers } from './timers';
import type { Workspace } from './workspace';

export interface Moment {
  /** The partitions that have records beyond these batches. */
  behind: number[];
  /**
   * The clock's time, given only if no record that arrived before it is still unread. `end` says that the input
   * is over for good: windows close, and time stops at the newest event.
   */
  now?: number | 'end';
}

export interface StepInput extends Moment {
  progress: Progress;
  batches: PreparedBatch[];
  timers: ByQueue<LoadedTimers>;
  read: ReadState;
}

export interface StepResult {
  progress: Progress;
  /** State rows to write; null for one to delete. */
  changes: Map<string, unknown>;
  outputs: Output[];
  rejected: RejectedEvent[];
}

/** The engine's keyed half. It changes none of its input, so it can be run again on the same. */
export function step(program: Program, input: StepInput): StepResult {
  const progress = structuredClone(input.progress);
  const draft = new Draft(input.read);
  const timers = new Timers(draft, input.timers);
  const outputs = new Outputs(program, progress.drops);
  const work: Workspace = { program, progress, draft, timers, outputs, firstNewSummary: progress.summaries, now: 0 };

  const lastBatch = new Map(input.batches.map((batch) => [batch.partition, batch]));
  const behind = new Set([...input.behind, ...lastBatch.keys()]);
  for (const batch of input.batches) {
    if (lastBatch.get(batch.partition) === batch && !input.behind.includes(batch.partition))
      behind.delete(batch.partition);
    const others = [...behind].filter((partition) => partition !== batch.partition);
    // The quiet before a batch passes first, just as it did, or would have, while the app was waiting for it.
    moveTime(work, batch.arrival, others.length > 0 ? [...others, batch.partition] : []);
    takeBatch(work, batch);
    moveTime(work, batch.arrival, [...behind]);
  }
  if (typeof input.now === 'number') moveTime(work, input.now, input.behind);
  else ringTimers(work, deadlines(program, progress, input));

  for (const [stateKey, summary] of draft.changes) {
    const operation = operationOf(stateKey);
    if (operation !== undefined && summary) show(work, program.operations[operation], summary as Summary);
  }
  outputs.keep();
  progress.earliestTimer = byQueue((queue) => timers.earliest(queue));
  return { progress, changes: draft.changes, outputs: outputs.all, rejected: outputs.rejected };
}

/** How far each queue of timers is due at a moment, before any further event. */
export function deadlines(
  program: Pick<Program, 'latenessMs'>,
  { clock }: Progress,
  { now, behind }: Moment,
): ByQueue<number> {
  if (now === 'end') return { window: Infinity, timeout: newestOf(clock), forget: -Infinity };
  const time = (now === undefined ? clock.time : timeAt(clock, program.latenessMs, now, behind)) ?? -Infinity;
  return { window: time, timeout: time, forget: now ?? -Infinity };
}

/** How far stored timers are worth loading for a step. Any that turn out due beyond it ring in the next. */
export function horizons(
  program: Program,
  progress: Progress,
  batches: PreparedBatch[],
  moment: Moment,
): ByQueue<number> {
  const holdsTime = batches.every(({ file }) => file?.more);
  const arrival = (holdsTime ? batches[0] : batches.at(-1))?.arrival;
  const due = deadlines(program, progress, { ...moment, now: moment.now ?? arrival });
  if (holdsTime) return due;
  let newest = newestOf(progress.clock);
  for (const { records } of batches) for (const { time } of records) if (time > newest) newest = time;
  return { ...due, window: Math.max(due.window, newest), timeout: Math.max(due.timeout, newest) };
}

export function hasDueTimers(program: Pick<Program, 'latenessMs'>, progress: Progress, moment: Moment): boolean {
  const due = deadlines(program, progress, moment);
  return QUEUES.some((queue) => isDue(progress.earliestTimer[queue], due[queue]));
}

function moveTime(work: Workspace, now: number, behind: number[]): void {
  const due = deadlines(work.program, work.progress, { now, behind });
  if (due.window > -Infinity) work.progress.clock.time = due.window;
  work.now = now;
  ringTimers(work, due);
}

function ringTimers(work: Workspace, due: ByQueue<number>): void {
  work.timers.ring('window', due.window, (stateKey, time) => expire(work, stateKey, time));
  work.timers.ring('timeout', due.timeout, (stateKey, time) => expire(work, stateKey, time));
  work.timers.ring('forget', due.forget, (stateKey, time) => forget(work, stateKey, time));
  work.draft.keep();
  work.outputs.keep();
}

function takeBatch(work: Workspace, batch: PreparedBatch): void {
  const { progress, draft, outputs } = work;
  const { counts } = progress;
  const processedBefore = counts.processed;
  let newest = -Infinity;

  function list(kind: RejectedEvent['kind'], { record }: Prepared, reason: string): void {
    const arrival = new Date(record.arrival ?? batch.arrival).toISOString();
    outputs.rejected.push({
      kind,
      partition: batch.partition,
      offset: record.offset,
      arrival,
      reason,
      event: record.value,
    });
  }

  for (const prepared of batch.records) {
    const arrival = prepared.record.arrival ?? batch.arrival;
    counts.received++;
    if (isDuplicate(work, prepared, arrival)) {
      counts.duplicate++;
      continue;
    }
    if (!prepared.events && prepared.rejection === undefined) {
      counts.filtered++;
      continue;
    }
    const rejection = prepared.rejection ?? tryEvent(work, prepared, arrival);
    if (rejection === undefined) {
      counts.processed++;
      if (prepared.time > newest && prepared.time <= arrival + limits.clockSkewMs) newest = prepared.time;
      if (outputs.late.length > 0) list('late', prepared, outputs.late[0]);
      draft.keep();
      outputs.keep();
    } else {
      counts.rejected++;
      list('rejected', prepared, rejection);
      draft.takeBack();
      outputs.takeBack();
    }
  }

  if (counts.processed > processedBefore) noteEvents(progress.clock, batch.partition, newest, batch.arrival);
  if (batch.file) noteFilePart(progress.clock, batch.file, batch.arrival);
  progress.offsets[batch.partition] = batch.next;
}

function isDuplicate({ draft, program }: Workspace, { seenId }: Prepared, arrival: number): boolean {
  const seenAt = seenId === undefined ? undefined : draft.get<number>(seenId);
  return seenAt !== undefined && arrival - seenAt < (program.rememberMs ?? Infinity);
}

/** Gives the reason if the event is to be rejected. */
function tryEvent(work: Workspace, { seenId, events, time }: Prepared, arrival: number): string | undefined {
  const { program, outputs } = work;
  if (seenId !== undefined) {
    work.draft.set(seenId, program.rememberMs === undefined ? 1 : arrival);
    scheduleForgetting(work, seenId, arrival);
  }
  if (events!.length === 0) outputs.drop('ingress: empty list');
  try {
    for (const { scope, keys, sent } of events!) {
      for (let index = 0; index < sent.length; index++) outputs.send(program.ingress.egresses[index], sent[index]);
      for (let index = 0; index < keys.length; index++) {
        const key = keys[index];
        const context = program.contexts[index];
        if (key === null) outputs.drop(context.drops.nullKey);
        else for (const operation of context.operations) place({ work, operation, key, scope, time });
      }
    }
    return undefined;
  } catch (error) {
    if (error instanceof ValueError) return error.message;
    throw error;
  }
}
