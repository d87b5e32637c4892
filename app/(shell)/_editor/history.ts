import { limits } from '@/lib/limits';

export interface History<Draft> {
  past: Draft[];
  present: Draft;
  future: Draft[];
  /** What the latest edit changed, and when. */
  last?: { subject: string; at: number };
}

export type Action<Draft> =
  { type: 'undo' | 'redo' } | { type: 'edit'; change(draft: Draft): Draft; subject?: string; at: number };

/** Edits of one subject that follow each other this closely, as typing does, are undone together. */
const RUN_MS = 1000;

export function reduceHistory<Draft>(history: History<Draft>, action: Action<Draft>): History<Draft> {
  const { past, present, future, last } = history;
  if (action.type === 'edit') {
    const { subject, at } = action;
    const next = action.change(present);
    if (JSON.stringify(next) === JSON.stringify(present)) return history;
    const runsOn = last !== undefined && last.subject === subject && at - last.at < RUN_MS;
    return {
      past: runsOn ? past : [...past, present].slice(-limits.undoStepsMax),
      present: next,
      future: [],
      last: subject === undefined ? undefined : { subject, at },
    };
  }
  if (action.type === 'undo') {
    return past.length > 0
      ? { past: past.slice(0, -1), present: past[past.length - 1], future: [present, ...future] }
      : history;
  }
  return future.length > 0 ? { past: [...past, present], present: future[0], future: future.slice(1) } : history;
}
