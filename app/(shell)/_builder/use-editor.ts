import { arrayMove } from '@dnd-kit/sortable';
import { useReducer, useState } from 'react';
import { type Draft, draftTile, toDraft, toWritten, withTile } from '@/app/(shell)/_builder/draft';
import { reduceHistory } from '@/app/(shell)/_editor/history';
import { alternativesOf, fits, type Keyed, type Shape, withKey } from '@/app/_forms/shape';
import { GRID, type Sized } from '@/lib/dashboards/layout';
import { limits } from '@/lib/limits';

/** The draft, and all that can be done to it. Tiles are named by their keys. */
export interface Editor {
  draft: Draft;
  canUndo: boolean;
  canRedo: boolean;
  isFull: boolean;
  selected?: number;
  /** The latest change, in words, for screen readers. */
  announcement: string;
  tileShapes: Shape[];
  shapeOf(tile: Keyed): Shape;
  sizeOf(tile: Keyed): Sized;
  select(key: number | undefined): void;
  undo(): void;
  redo(): void;
  replace(value: Keyed): void;
  setSettings(settings: Keyed): void;
  setTile(key: number, value: Keyed): void;
  /** At the end, where it disturbs no row. It is selected in turn, as is a duplicate. */
  add(value: Keyed): void;
  duplicate(key: number): void;
  remove(key: number): void;
  move(key: number, to: number): void;
  resize(key: number, size: Partial<Pick<Sized, 'width' | 'height'>>): void;
}

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

const changedKeys = (before: Keyed, after: Keyed): string =>
  Object.keys({ ...before, ...after })
    .filter((key) => before[key] !== after[key])
    .join();

export function useEditor(start: Keyed, shape: Shape): Editor {
  const [{ past, present: draft, future }, dispatch] = useReducer(reduceHistory<Draft>, start, (value) => ({
    past: [],
    present: toDraft(value),
    future: [],
  }));
  const [chosen, select] = useState<number>();
  const [announcement, announce] = useState('');
  const { tiles } = draft;
  const selected = tiles.find(({ key }) => key === chosen)?.key;
  const isFull = tiles.length >= limits.dashboardTilesMax;
  const tileShapes = alternativesOf(shape.properties?.tiles.items ?? {});

  const edit = (change: (draft: Draft) => Draft, subject?: string): void =>
    dispatch({ type: 'edit', change, subject, at: Date.now() });
  const indexOf = (key: number | undefined): number => tiles.findIndex((tile) => tile.key === key);
  const valueOf = (key: number): Keyed => tiles[indexOf(key)].value;
  const shapeOf = (tile: Keyed): Shape => tileShapes.find((each) => fits(each, tile)) ?? {};
  const usualWidth = (tile: Keyed): number => Number(shapeOf(tile).properties?.width.default);
  const sizeOf = (tile: Keyed): Sized => ({
    type: String(tile.type),
    width: Number(tile.width ?? usualWidth(tile)),
    height: tile.height as number | undefined,
  });

  function insert(value: Keyed, after?: number): void {
    if (isFull) return;
    const tile = { ...draftTile(value), suggestedTitle: value.title };
    edit((current) => {
      const place = current.tiles.findIndex(({ key }) => key === after) + 1 || current.tiles.length;
      return { ...current, tiles: current.tiles.toSpliced(place, 0, tile) };
    });
    select(tile.key);
    announce(`Added ${String(value.title)}.`);
  }

  return {
    draft,
    canUndo: past.length > 0,
    canRedo: future.length > 0,
    isFull,
    selected,
    announcement,
    tileShapes,
    shapeOf,
    sizeOf,
    select,
    undo() {
      dispatch({ type: 'undo' });
      announce(past.length > 0 ? 'Undone.' : 'Nothing to undo.');
    },
    redo() {
      dispatch({ type: 'redo' });
      announce(future.length > 0 ? 'Redone.' : 'Nothing to redo.');
    },
    replace(value) {
      const next = toDraft(value);
      edit(() => next);
    },
    setSettings: (settings) => edit((current) => ({ ...current, settings }), changedKeys(draft.settings, settings)),
    setTile: (key, value) =>
      edit((current) => withTile(current, key, value), `${key} ${changedKeys(valueOf(key), value)}`),
    add: (value) => insert(value),
    duplicate: (key) => insert({ ...valueOf(key), title: `${String(valueOf(key).title ?? '')} (copy)` }, key),
    remove(key) {
      edit((current) => ({ ...current, tiles: current.tiles.filter((tile) => tile.key !== key) }));
      announce(`Removed ${String(valueOf(key).title)}.`);
    },
    move(key, to) {
      const place = clamp(to, 0, tiles.length - 1);
      edit((current) => ({ ...current, tiles: arrayMove(current.tiles, indexOf(key), place) }));
      announce(`Place ${place + 1} of ${tiles.length}.`);
    },
    resize(key, size) {
      const value = valueOf(key);
      const asked = { ...sizeOf(value), ...size };
      const width = clamp(asked.width, GRID.columnsMin, GRID.columns);
      const height = asked.height === undefined ? undefined : clamp(asked.height, GRID.rowsMin, GRID.rowsMax);
      const resized = withKey(
        withKey(value, 'width', width === usualWidth(value) ? undefined : width),
        'height',
        height,
      );
      edit((current) => withTile(current, key, resized));
      announce(`${width} columns wide${height === undefined ? '' : `, ${height} rows high`}.`);
    },
  };
}

export function isChanged(draft: Draft, saved: Keyed): boolean {
  const { tiles, ...settings } = saved;
  return JSON.stringify(toWritten(draft)) !== JSON.stringify({ ...settings, tiles });
}
