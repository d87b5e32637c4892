import type { Visit } from '../take-in';
import { placeInCase, placeInUse } from './cases';
import { placeInPeriods } from './periods';
import { placeInSession } from './sessions';

/** Finds the summaries that an event belongs to, and adds it to each. */
export function place(visit: Visit): void {
  const { window, start } = visit.operation;
  if (!window) return start ? placeInUse(visit) : placeInCase(visit);
  return window.type === 'periods' ? placeInPeriods(visit, window) : placeInSession(visit, window.gapMs);
}
