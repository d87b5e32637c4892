import type { Keyed } from '@/app/_forms/shape';
import { limits } from '@/lib/limits';

/** A tile as it is written, with a key that stays with it when it moves. */
export interface DraftTile {
  key: number;
  value: Keyed;
  /** The title that the builder gave it, which it may therefore change. */
  suggestedTitle?: unknown;
}

export interface Draft {
  /** The dashboard's other keys. */
  settings: Keyed;
  tiles: DraftTile[];
}

let lastKey = 0;

export function draftTile(value: Keyed): DraftTile {
  return { key: ++lastKey, value };
}

export function toDraft({ tiles, ...settings }: Keyed): Draft {
  return { settings, tiles: (tiles as Keyed[]).map(draftTile) };
}

export function toWritten({ settings, tiles }: Draft): Keyed {
  return { ...settings, tiles: tiles.map(({ value }) => value) };
}

export function withTile(draft: Draft, key: number, value: Keyed): Draft {
  return { ...draft, tiles: draft.tiles.map((tile) => (tile.key === key ? { ...tile, value } : tile)) };
}

export interface History {
  past: Draft[];
  present: Draft;
  future: Draft[];
  /** What the latest edit changed, and when. */
  last?: { subject: string; at: number };
}

export type Action =
  { type: 'undo' | 'redo' } | { type: 'edit'; change(draft: Draft): Draft; subject?: string; at: number };

/** Edits of one subject that follow each other this closely, as typing does, are undone together. */
const RUN_MS = 1000;

export function reduceHistory(history: History, action: Action): History {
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
