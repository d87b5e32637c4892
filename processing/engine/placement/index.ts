import type { Visit } from '../take-in';
import { placeInCase, placeInUse } from './cases';
import { placeInPeriods } from './periods';
import { placeInSession } from './sessions';
import { placeInStay } from './stays';

/** Finds the summaries that an event belongs to, and adds it to each. */
export function place(visit: Visit): void {
  const { window, start, stage } = visit.operation;
  if (stage) return placeInStay(visit);
  if (!window) return start ? placeInUse(visit) : placeInCase(visit);
  return window.type === 'periods' ? placeInPeriods(visit, window) : placeInSession(visit, window.gapMs);
}
