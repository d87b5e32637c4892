import type { OperationProgram } from '@/lib/apps/program';
import type { Scope } from '@/lib/expressions/compiled';
import { aggregators } from './aggregates';
import type { Intake, Members } from './aggregates/aggregator';
import { membersOf } from './aggregates/members';
import { passThrough } from './egress';
import { scheduleExpiry, scheduleForgetting } from './expiry';
import type { Key } from './prepare';
import { sendVersion } from './publish';
import { store } from './stored-value';
import { scopeOf, type Summary } from './summary';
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
  readonly time: number;
  readonly zone: Intake['zone'];

  constructor(
    private readonly visit: Visit,
    private readonly summary: Summary,
  ) {
    this.time = visit.time;
    this.zone = visit.work.program.zone;
  }

  members(): Members {
    return membersOf(this.visit.work, this.visit.operation, this.summary.number, this.aggregate);
  }
}

function accumulate(visit: Visit, summary: Summary): void {
  const { aggregates } = visit.operation;
  const intake = new SummaryIntake(visit, summary);
  for (; intake.aggregate < aggregates.length; intake.aggregate++) {
    const index = intake.aggregate;
    const { name, input } = aggregates[index];
    const value = input(visit.scope);
    if (value !== null) summary.states[index] = aggregators[name].add(summary.states[index], value, intake);
    else if (name === 'LATEST') summary.states[index] = null;
  }
}

/** `17` and `"17"` are one key. It shows as the number if any event had that, whichever came first. */
function preferTypedKey(summary: Summary, { parts }: Key): void {
  for (let index = 0; index < parts.length; index++) {
    if (typeof parts[index] !== 'string' && typeof summary.key[index] === 'string') {
      summary.key = summary.key.with(index, store(parts[index]));
    }
  }
}

/** Adds the event to `summary`, a next version that is not yet in the state, and stores it under `stateKey`. */
export function takeIn(visit: Visit, stateKey: string, summary: Summary): void {
  const { work, operation, scope, time } = visit;
  accumulate(visit, summary);
  preferTypedKey(summary, visit.key);
  summary.arrival = scope.now;
  if (summary.events++ === 0) scheduleForgetting(work, stateKey, summary.arrival);
  if (!operation.window && time < summary.time) summary.time = time;

  if (operation.complete) {
    if (operation.readsAfter) scope.summary = scopeOf(work, operation, summary).record;
    if (operation.complete(scope) && (summary.end === null || time < summary.end)) summary.end = time;
  }
  scheduleExpiry(work, operation, stateKey, summary);

  // Datasets get a summary once a step. If that could fail it is tried now, so that the event at fault is rejected.
  const tried = operation.canReject ? scopeOf(work, operation, summary) : undefined;
  if (tried) for (const egress of operation.egresses) passThrough(egress, tried);
  if (!operation.window || summary.expired) sendVersion(work, operation, summary, tried);
  work.draft.set(stateKey, summary);
}
