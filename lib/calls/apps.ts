import type { App } from '@/lib/definitions/app';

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

export interface AppCalls {
  /** `id` is that of the stored definition. */
  planEdit(id: string, edited: App): Promise<EditPlan>;
  /** To be called before the edit is stored. Without it, an edit rebuilds. Refused if that way is not open. */
  chooseEdit(id: string, edited: App, way: EditWay): Promise<void>;
  /** For any definition that runs: an app, a source or a forecast. `isPaused` of `lib/control/paused` reads it. */
  setPaused(id: string, paused: boolean): Promise<void>;
}
