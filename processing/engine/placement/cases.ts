import { stateKeys } from '../state-keys';
import { nextVersion, openSummary, type Summary } from '../summary';
import { admits, takeIn, takeInAt, type Visit } from '../take-in';

const openCase = ({ work, operation, key, time }: Visit): Summary => openSummary(work, operation, key, time, null);

/** With no window and no `start`, a key has one summary. */
export function placeInCase(visit: Visit): void {
  takeInAt(visit, stateKeys.summary(visit.operation.index, '', visit.key.text), openCase);
}

/** With `start`, a key has one summary for each use. An event belongs to the last use opened at or before its time. */
export function placeInUse(visit: Visit): void {
  const { work, operation, key, scope, time } = visit;
  const latestKey = stateKeys.latestUse(operation.index, key.text);
  const keyOfUse = (use: number): string => stateKeys.summary(operation.index, use, key.text);
  const read = (use: number): Summary | undefined => work.draft.get<Summary>(keyOfUse(use));
  const openedInTime = (use: number): boolean => (read(use)?.opened ?? -Infinity) <= time;

  const latest = work.draft.get<number>(latestKey) ?? 0;
  let use = latest;
  if (!openedInTime(latest)) {
    use = 0;
    for (let tooLate = latest; tooLate - use > 1;) {
      const middle = (use + tooLate) >> 1;
      if (openedInTime(middle)) use = middle;
      else tooLate = middle;
    }
  }

  const before = read(use);
  if (!admits(visit, before)) return;
  if (before && use === latest && before.end !== null && time > before.end && operation.start!(scope)) {
    // The new use has no summary yet, so that is what its fields read.
    scope.summary = undefined;
    work.draft.set(latestKey, latest + 1);
    return takeIn(visit, keyOfUse(latest + 1), nextVersion({ ...openCase(visit), opened: time }));
  }
  takeIn(visit, keyOfUse(use), nextVersion(before ?? openCase(visit)));
}
