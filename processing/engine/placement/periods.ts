import type { WindowProgram } from '@/lib/apps/program';
import { HOUR, followsCalendar } from '@/lib/time/units';
import { stateKeys } from '../state-keys';
import { openSummary, type Summary } from '../summary';
import { admits, listAsLate, takeInAt, type Visit } from '../take-in';

/** Tumbling and hopping windows. */
export function placeInPeriods(
  visit: Visit,
  { starts, size, hops }: Extract<WindowProgram, { type: 'periods' }>,
): void {
  const { work, operation, key, time } = visit;
  // A selector that reads no summary gives one answer for all the event's windows.
  if (!operation.readsBefore && !admits(visit, undefined)) return;

  function place(period: number): void {
    const open = (): Summary | undefined => {
      const end = starts.end(period, size);
      if (end <= work.progress.forgottenUpTo[operation.index]) return void listAsLate(visit);
      return openSummary(work, operation, key, starts.start(period), end);
    };
    takeInAt(visit, stateKeys.summary(operation.index, period, key.text), open, !operation.readsBefore);
  }

  if (!hops) return place(starts.keyAt(time));
  // Where the clocks change, a later window can end before an earlier one, so the search goes on a little further.
  const horizon = time - HOUR;
  for (let period = starts.keyAt(time); ; period = starts.step(period, -1)) {
    const end = starts.end(period, size);
    if (end > time) place(period);
    else if (end <= horizon || !followsCalendar(size)) return;
  }
}
