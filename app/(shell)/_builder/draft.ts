import type { Keyed } from '@/app/_forms/shape';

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
