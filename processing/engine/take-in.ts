import type { OperationProgram } from '@/lib/apps/program';
import type { Scope } from '@/lib/expressions/compiled';
import type { Value } from '@/lib/records/value';
import { aggregators } from './aggregates';
import type { Intake, Members } from './aggregates/aggregator';
import { membersOf } from './aggregates/members';
import { passThrough } from './egress';
import { scheduleExpiry, scheduleForgetting } from './expiry';
import type { Key } from './prepare';
import { sendVersion } from './publish';
import { preferTyped, store } from './stored-value';
import { copyOf, nextVersion, scopeOf, sendsVersions, type Summary } from './summary';
import type { Workspace } from './workspace';

/** One timeseries event, at one operation. */
export interface Visit {
  work: Workspace;
  operation: OperationProgram;
  key: Key;
  scope: Scope;
  time: number;
}

/** Whether the operation's selector takes the event. Makes `before` what `SUMMARY` reads from here on. */
export function admits({ work, operation, scope }: Visit, before: Summary | undefined): boolean {
  if (operation.readsBefore) scope.summary = before && scopeOf(work, operation, before).record;
  if (!operation.selector || operation.selector(scope)) return true;
  work.outputs.drop(operation.drops.selector);
  return false;
}

export function listAsLate({ work, operation }: Visit): void {
  work.outputs.drop(operation.drops.late);
  work.outputs.late.push('Its window closed longer ago than the app remembers.');
}

class SummaryIntake implements Intake {
  aggregate = 0;
  readonly zone: Intake['zone'];

  constructor(
    private readonly visit: Visit,
    private readonly summary: Summary,
    readonly time: number,
  ) {
    this.zone = visit.work.program.zone;
  }

  members(): Members {
    return membersOf(this.visit.work, this.visit.operation, this.summary.number, this.aggregate);
  }
}

/** Adds one event to the aggregates: the one at hand, or with `inputs` one whose inputs were kept. */
export function accumulate(visit: Visit, summary: Summary, time: number, inputs?: Value[]): void {
  const { aggregates } = visit.operation;
  const intake = new SummaryIntake(visit, summary, time);
  for (; intake.aggregate < aggregates.length; intake.aggregate++) {
    const index = intake.aggregate;
    const { name, input } = aggregates[index];
    const value = inputs ? inputs[index] : input(visit.scope);
    if (value !== null) summary.states[index] = aggregators[name].add(summary.states[index] ?? null, value, intake);
    else if (name === 'LATEST') summary.states[index] = null;
  }
  summary.events++;
}

function noteEnding({ work, operation, scope, time }: Visit, summary: Summary): void {
  if (operation.readsAfter) scope.summary = scopeOf(work, operation, summary).record;
  const completes = operation.complete!(scope);
  if (!operation.reopen) {
    if (completes && (summary.end === null || time < summary.end)) summary.end = time;
    return;
  }
  // A reopening that is yet to arrive could fall between any two completions, so all since the latest are kept.
  let { reopened, completions } = summary.endings ?? { reopened: null, completions: [] };
  if (operation.reopen(scope) && (reopened === null || time > reopened))
    [reopened, completions] = [time, completions.filter((at) => at >= time)];
  if (completes && (reopened === null || time >= reopened) && !completions.includes(time)) {
    completions = completions.toSpliced(completions.findLastIndex((at) => at < time) + 1, 0, time);
  }
  summary.endings = { reopened, completions };
  summary.end = completions[0] ?? null;
}

/** Adds the event to the summary under `stateKey`, if the operation takes it. `open` makes one where there is none. */
export function takeInAt(
  visit: Visit,
  stateKey: string,
  open: (visit: Visit) => Summary | undefined,
  isAdmitted = false,
): void {
  const { draft } = visit.work;
  const own = draft.getRecent<Summary>(stateKey);
  const before = own ?? draft.get<Summary>(stateKey);
  if (!isAdmitted && !admits(visit, before)) return;
  if (own) {
    draft.edit(own, copyOf(own));
    own.version++;
    return update(visit, stateKey, own);
  }
  const summary = before ?? open(visit);
  if (summary) takeIn(visit, stateKey, nextVersion(summary));
}

/** Adds the event to `summary`, a next version that is not yet in the state, and stores it under `stateKey`. */
export function takeIn(visit: Visit, stateKey: string, summary: Summary): void {
  update(visit, stateKey, summary);
  visit.work.draft.set(stateKey, summary);
}

function update(visit: Visit, stateKey: string, summary: Summary): void {
  const { operation, time } = visit;
  accumulate(visit, summary, time);
  const { parts } = visit.key;
  for (let index = 0; index < parts.length; index++) {
    if (typeof parts[index] !== 'string' && typeof summary.key[index] === 'string')
      summary.key = preferTyped(summary.key, parts.map(store));
  }
  if (!operation.window && time < summary.time) summary.time = time;
  if (operation.complete) noteEnding(visit, summary);
  settle(visit, stateKey, summary);
}

/** Does what follows from an event having changed a summary. */
export function settle({ work, operation, scope }: Visit, stateKey: string, summary: Summary): void {
  summary.arrival = scope.now;
  if (summary.version === 1) scheduleForgetting(work, stateKey, summary.arrival);
  if (operation.hasDue) {
    const due = scopeOf(work, operation, summary).record._due;
    summary.due = due === null ? undefined : Number(due);
    // A deadline can move later, or go.
    summary.expired &&= summary.due! < work.progress.clock.time!;
  }
  scheduleExpiry(work, operation, stateKey, summary);

  // Datasets get a summary once a step. If that could fail it is tried now, so that the event at fault is rejected.
  const tried = operation.canReject ? scopeOf(work, operation, summary) : undefined;
  if (tried) for (const egress of operation.egresses) passThrough(egress, tried);
  if (sendsVersions(operation, summary)) sendVersion(work, operation, summary, tried);
}
