import type { OperationProgram } from '@/lib/apps/program';
import { aggregators } from '../aggregates';
import { membersOf } from '../aggregates/members';
import { keyText } from '../prepare';
import { withdraw } from '../publish';
import { keySafe, stateKeys } from '../state-keys';
import { preferTyped, restore } from '../stored-value';
import { nextVersion, openSummary, type Summary } from '../summary';
import { admits, listAsLate, takeIn, type Visit } from '../take-in';
import type { Workspace } from '../workspace';

/**
 * Time is cut into slots one gap long. The events of a slot are all in one session, which the slot's row names, and an
 * event can only join the sessions of its own slot and the two beside it. So it costs the same however many there are.
 */
export function placeInSession(visit: Visit, gapMs: number): void {
  const { work, operation, key, time } = visit;
  const { draft } = work;
  const slot = Math.floor(time / gapMs);
  const keyOf = (session: number): string => stateKeys.summary(operation.index, session, key.text);

  const joined: Summary[] = [];
  for (const near of [slot - 1, slot, slot + 1]) {
    const number = currentNumber(work, draft.get<number>(stateKeys.sessionSlot(operation.index, near, key.text)));
    const session = number === undefined ? undefined : draft.get<Summary>(keyOf(number));
    if (session && time > session.time - gapMs && time < session.end! && !joined.includes(session))
      joined.push(session);
  }
  // The larger takes in the smaller, which keeps both the copying and the chains of merged numbers short.
  const [before, absorbed] = joined.sort((a, b) => b.events - a.events) as (Summary | undefined)[];
  if (!admits(visit, before)) return;
  // A session that reached back to a forgotten one could take over its row.
  const reach = Math.min(before?.time ?? Infinity, absorbed?.time ?? Infinity);
  if (time < reach && time < work.progress.forgottenUpTo[operation.index]) return listAsLate(visit);

  const session = nextVersion(before ?? openSummary(work, operation, key, time, time + gapMs));
  if (absorbed) absorb(visit, session, absorbed, keyOf(absorbed.number));
  session.time = Math.min(session.time, time);
  session.end = Math.max(session.end!, time + gapMs);
  session.expired &&= session.end <= work.progress.clock.time!;
  const slotKey = stateKeys.sessionSlot(operation.index, slot, key.text);
  if (draft.get(slotKey) !== session.number) draft.set(slotKey, session.number);
  takeIn(visit, keyOf(session.number), session);
}

function currentNumber(work: Workspace, number: number | undefined): number | undefined {
  const mergedInto = number === undefined ? undefined : work.draft.get<number>(stateKeys.mergedSession(number));
  return mergedInto === undefined ? number : currentNumber(work, mergedInto);
}

function absorb({ work, operation }: Visit, session: Summary, other: Summary, otherKey: string): void {
  operation.aggregates.forEach(({ name }, index) => {
    const [own, theirs] = [session.states[index], other.states[index]];
    if (name !== 'COUNT_DISTINCT') {
      session.states[index] = own === null || theirs === null ? (own ?? theirs) : aggregators[name].merge(own, theirs);
      return;
    }
    const members = membersOf(work, operation, session.number, index);
    const values = membersOf(work, operation, other.number, index).take(Number(theirs));
    session.states[index] = values.reduce((count, value) => count + Number(members.add(value, count)), Number(own));
  });
  session.key = preferTyped(session.key, other.key);
  session.time = Math.min(session.time, other.time);
  session.end = Math.max(session.end!, other.end!);
  session.events += other.events;
  session.version += other.version;
  session.expired &&= other.expired;
  session.sent = operation.egresses.map(({ once }, index) =>
    Math.max(session.sent[index] ?? 0, once ? (other.sent[index] ?? 0) : 0),
  );
  if (work.program.rememberMs !== undefined)
    session.absorbed = [...(session.absorbed ?? []), other.number, ...(other.absorbed ?? [])];

  withdraw(work, operation, other);
  if (other.timer !== null) work.timers.cancel('window', other.timer, otherKey);
  work.draft.delete(otherKey);
  work.draft.set(stateKeys.mergedSession(other.number), session.number);
}

export function forgetSession(
  { draft }: Workspace,
  operation: OperationProgram,
  gapMs: number,
  session: Summary,
): void {
  const key = keySafe(keyText(session.key.map(restore)));
  for (let slot = Math.floor(session.time / gapMs); slot < Math.floor(session.end! / gapMs); slot++) {
    draft.delete(stateKeys.sessionSlot(operation.index, slot, key));
  }
  for (const number of session.absorbed ?? []) draft.delete(stateKeys.mergedSession(number));
}
