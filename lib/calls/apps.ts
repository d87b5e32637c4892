import type { App } from '@/lib/definitions/app';
import type { AppStatus, RejectedEvent } from '@/lib/link';
import type { QueryRow } from '@/lib/query/schema';

/** What saving an edit of an app would do. */
export interface EditPlan {
  /** False if nothing that decides its results differs, so that it just runs on. */
  changesResults: boolean;
  /** Why it cannot go on from here, if its state would not fit. */
  cannotContinue?: string;
  /** Why a rebuild would lose history, if it would. It then needs `discardHistory`. */
  losesHistory?: string;
  /** How many events a rebuild would read again, and the other apps that it would take in. */
  events: number;
  downstream: string[];
}

export type EditWay = 'continue' | 'rebuild' | 'discardHistory';

export interface RejectedGroup {
  kind: RejectedEvent['kind'];
  /** Without the values that differ from one event to the next. */
  reason: string;
  count: number;
  /** The latest few. */
  examples: RejectedEvent[];
}

/** What one operation holds for one key. */
export interface KeyState {
  /** Such as `order/progress`. */
  operation: string;
  /** Newest first. */
  summaries: QueryRow[];
  /** There may be older ones. */
  truncated?: true;
}

export interface AppCalls {
  appStatus(name: string): Promise<AppStatus>;
  appStatuses(): Promise<AppStatus[]>;
  /** Newest first. */
  rejectedEvents(app: string, limit: number): Promise<RejectedEvent[]>;
  rejectedGroups(app: string): Promise<RejectedGroup[]>;
  /** Gives the app its rejected events again, and outside systems what they refused. `lag` is 0 once it is done. */
  replayRejected(app: string): Promise<void>;
  /** How many rows of history have a text that no model was asked for, and the agreement to ask about them all. */
  unwrittenHistory(app: string): Promise<number>;
  writeHistory(app: string): Promise<void>;
  /** `key` holds the text of each part of the context's key, or null. */
  keyState(app: string, context: string, key: (string | null)[]): Promise<KeyState[]>;
  /**
   * Makes the app's state and datasets again from its topics, and then those of the apps downstream. Refused, without
   * `discardHistory`, if the topics hold less than they did.
   */
  rebuild(app: string, discardHistory: boolean): Promise<void>;
  /** `id` is that of the stored definition. */
  planEdit(id: string, edited: App): Promise<EditPlan>;
  /** To be called before the edit is stored. Without it, an edit rebuilds. Refused if that way is not open. */
  chooseEdit(id: string, edited: App, way: EditWay): Promise<void>;
  /** For any definition that runs: an app, a source or a forecast. `isPaused` of `lib/control/paused` reads it. */
  setPaused(id: string, paused: boolean): Promise<void>;
}
