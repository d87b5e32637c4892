import type { DetectorState } from '@/lib/detect/types';
import type { Breach, Finding, Point } from './incident';
import type { SeriesId } from './rule';

export interface Series {
  /** The start of its last period with records. */
  seen: number;
  /** Periods in a row: in breach, back to normal, and that could not be judged. */
  breaches: number;
  calm: number;
  unknown: number;
  /** While it is pending or firing: the start of its first period in breach, and the end of its last. */
  trouble?: { from: number; to: number; isFiring: boolean };
  /** Its latest, for as long as that is tracked. */
  incident?: string;
  /** How often it has relapsed into that incident. Each time, it has to stay normal for twice as long. */
  relapses: number;
  recent: Point[];
  detector?: DetectorState;
}

/** An incident that can still change. */
export interface Tracked extends Pick<
  Finding,
  'id' | 'to' | 'causes' | 'summary' | 'notes' | 'isHistory' | 'deliveries'
> {
  members: Record<SeriesId, Breach>;
  /** The periods since it opened or, once resolved, since it ended. */
  age: number;
  /** What its causes were worked out for. */
  explained?: string;
  /** Why it ended, if not by going back to normal. */
  ending?: string;
  /** What the latest of its notifications said. */
  told?: { state: Finding['state']; members: number; notifications: number };
  wasSnoozed?: boolean;
}

export interface AlertState {
  /** When the alert first ran. Periods that had ended by then are history. */
  began: number;
  /** The start of the first period that it judged, the end of the last, and when the records began as of then. */
  span?: { from: number; to: number; begins: number };
  series: Record<SeriesId, Series>;
  incidents: Record<string, Tracked>;
  /** Why nothing could be made of the latest period. */
  notice?: string;
  /** Since when it has not been evaluated, and whether its egresses know. */
  blind?: { since: number; isTold: boolean };
  /** By target: how many notifications had been sent and refused at the last look. */
  queues: Partial<Record<string, { sent: number; refused: number }>>;
}

/** By incident: why it is to keep quiet. */
export type Hushes = Partial<Record<string, 'snoozed' | 'expected'>>;

export const startingState = (began: number): AlertState => ({ began, series: {}, incidents: {}, queues: {} });

export const newSeries = (seen: number): Series => ({
  seen,
  breaches: 0,
  calm: 0,
  unknown: 0,
  relapses: 0,
  recent: [],
});
