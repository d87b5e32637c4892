/** A row is half a KPI's height. */
export const GRID = { columns: 12, columnsMin: 2, rowsMin: 1, rowsMax: 12, rowPx: 72, gapPx: 16 };

/** The rows that a wall's screen shows at its large type. */
export const WALL_ROWS = 8;

/** Tiles have no coordinates. They flow in order, so a hand-written list is a layout and none can overlap. */
export interface Sized {
  type: string;
  width: number;
  height?: number;
}

const USUAL_ROWS = new Map([
  ['kpi', 2],
  ['gauge', 2],
  ['ontime', 2],
  ['text', 2],
]);

/** A tile that is one large figure under a small title. */
export function isFigure({ type }: Pick<Sized, 'type'>): boolean {
  return type === 'kpi' || type === 'ontime';
}

/** The rows that a tile spans. With no `height` they grow to fit its content. */
export function rowsOfTile({ type, height }: Sized): number {
  return height ?? USUAL_ROWS.get(type) ?? 4;
}

/** The first row of each tile, as CSS grid places them: each in the first gap after the one before. */
export function placeTiles(tiles: Sized[]): number[] {
  const filledTo: number[] = Array.from({ length: GRID.columns }, () => 0);
  let [row, column] = [0, 0];
  return tiles.map((tile) => {
    const isFree = (): boolean => filledTo.slice(column, column + tile.width).every((end) => end <= row);
    while (column + tile.width > GRID.columns || !isFree()) {
      [row, column] = column + tile.width >= GRID.columns ? [row + 1, 0] : [row, column + 1];
    }
    filledTo.fill(row + rowsOfTile(tile), column, column + tile.width);
    column += tile.width;
    return row;
  });
}

/** The tiles' indexes, in screens that a wall shows in turn. It breaks only where no tile is cut. */
export function screensOf(tiles: Sized[]): number[][] {
  const bands: { indexes: number[]; top: number; bottom: number }[] = [];
  placeTiles(tiles).forEach((top, index) => {
    if (top >= (bands.at(-1)?.bottom ?? 0)) bands.push({ indexes: [], top, bottom: top });
    const band = bands[bands.length - 1];
    band.indexes.push(index);
    band.bottom = Math.max(band.bottom, top + rowsOfTile(tiles[index]));
  });

  const screens: typeof bands = [];
  for (const band of bands) {
    const screen = screens.at(-1);
    if (screen && band.bottom - screen.top <= WALL_ROWS) screen.indexes.push(...band.indexes);
    else screens.push(band);
  }
  return screens.map(({ indexes }) => indexes);
}
