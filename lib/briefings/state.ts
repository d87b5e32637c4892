import type { AppStatus } from '@/lib/link';
import type { JobStatus } from '@/lib/schedule/status';

/** Somebody has asked for a briefing now. */
export interface Request {
  id: string;
  time: number;
  /** It goes to the egresses too. */
  send: boolean;
}

export interface BriefingState {
  /** The end of a period whose briefing waits for its time of day, and why it could not be written then. */
  owed?: { end: number; fault?: string };
  /** The latest request that was dealt with, and why nothing came of it. */
  answered?: { id: string; fault?: string };
}

export interface BriefingStatus extends JobStatus<BriefingState> {
  timeZone: string;
  /** When the next one is due. Null if it is written only on demand. */
  next: number | null;
  /** A request has yet to be dealt with. */
  isWriting: boolean;
  isPaused: boolean;
  outside: AppStatus['outside'];
}
