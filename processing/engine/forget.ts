import { forgetMembers } from './aggregates/members';
import { scheduleForgetting } from './expiry';
import { forgetSession } from './placement/sessions';
import { forgetStay } from './placement/stays';
import { show } from './publish';
import { operationOf } from './state-keys';
import { statusOf, type Summary } from './summary';
import type { Workspace } from './workspace';

/** Answers a `remember` timer, for a seen id or a summary. A summary's dataset rows stay. */
export function forget(work: Workspace, stateKey: string, rangAt: number): void {
  const { draft, program, progress } = work;
  const forgetsUpTo = rangAt - program.rememberMs!;
  const index = operationOf(stateKey);
  if (index === undefined) {
    if ((draft.get<number>(stateKey) ?? Infinity) <= forgetsUpTo) draft.delete(stateKey);
    return;
  }

  const [operation, summary] = [program.operations[index], draft.get<Summary>(stateKey)];
  if (!summary) return;
  if (summary.arrival > forgetsUpTo) return scheduleForgetting(work, stateKey, summary.arrival);
  // A key's latest stay is needed for the next, even if it has timed out.
  if (statusOf(operation, summary) === 'open' || (operation.stage && summary.end === null))
    return scheduleForgetting(work, stateKey, Math.max(work.now, rangAt) + 1);

  if (draft.getRecent(stateKey)) show(work, operation, { ...summary });
  forgetMembers(work, operation, summary);
  if (operation.stage) forgetStay(work, operation, summary);
  if (operation.window?.type === 'sessions') forgetSession(work, operation, operation.window.gapMs, summary);
  if (operation.window)
    progress.forgottenUpTo[index] = Math.max(summary.end!, progress.forgottenUpTo[index] ?? -Infinity);
  draft.delete(stateKey);
}
