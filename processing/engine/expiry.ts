import type { OperationProgram } from '@/lib/apps/program';
import { sendVersion, unlessFailing } from './publish';
import { operationOf } from './state-keys';
import { copyOf, nextVersion, type Summary } from './summary';
import type { Workspace } from './workspace';

/** When the summary's window closes or it times out; null if neither is still to come. */
function dueTime(operation: OperationProgram, summary: Summary): number | null {
  if (summary.expired) return null;
  if (operation.window) return summary.end;
  // Time has to pass the deadline: a completion at that very moment is in time.
  const due = operation.timeoutMs === undefined ? summary.due : summary.time + operation.timeoutMs;
  return due === undefined || summary.end !== null ? null : due + 1;
}

/** A timer that is too early is left, so that a growing session does not move it at every event. */
export function scheduleExpiry(
  { timers }: Workspace,
  operation: OperationProgram,
  stateKey: string,
  summary: Summary,
): void {
  const due = dueTime(operation, summary);
  if (due === summary.timer || (due !== null && summary.timer !== null && summary.timer < due)) return;
  const queue = operation.window ? 'window' : 'timeout';
  if (summary.timer !== null) timers.cancel(queue, summary.timer, stateKey);
  if (due !== null) timers.set(queue, due, stateKey);
  summary.timer = due;
}

export function scheduleForgetting({ program, timers }: Workspace, stateKey: string, arrival: number): void {
  if (program.rememberMs !== undefined) timers.set('forget', arrival + program.rememberMs, stateKey);
}

/** Answers a window's or a timeout's timer. */
export function expire(work: Workspace, stateKey: string, rangAt: number): void {
  const stored = work.draft.get<Summary>(stateKey);
  if (stored?.timer !== rangAt) return;
  const operation = work.program.operations[operationOf(stateKey)!];
  const isDue = dueTime(operation, stored) === rangAt;
  const summary = Object.assign(isDue ? nextVersion(stored) : copyOf(stored), { timer: null, expired: isDue });
  const { isHistory } = work.outputs;
  // A deadline that had passed before its case was loaded is no news, whichever event now moves time past it.
  work.outputs.isHistory ||= rangAt < summary.arrival && summary.arrival <= work.progress.historyUpTo;
  if (isDue) unlessFailing(work, operation, summary, () => sendVersion(work, operation, summary));
  else scheduleExpiry(work, operation, stateKey, summary);
  work.outputs.isHistory = isHistory;
  work.draft.set(stateKey, summary);
}
