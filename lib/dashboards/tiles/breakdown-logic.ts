import { nameOfField } from '@/lib/dashboards/fields';
import type { BreakdownTile } from '@/lib/dashboards/tiles/breakdown';
import {
  baseQuery,
  labelOf,
  numberIn,
  rowsOf,
  type TileLogic,
  VALUE,
  valueOfNothing,
} from '@/lib/dashboards/tiles/scope';
import { limits } from '@/lib/limits';

export interface BreakdownReading {
  type: 'breakdown';
  rows: { label: string; value: number | null }[];
  /** There are groups beyond those shown. */
  more: boolean;
}

export const breakdownLogic: TileLogic<BreakdownTile, BreakdownReading> = {
  queries: (tile, scope) => ({
    top: {
      ...baseQuery(tile, scope),
      measures: { [VALUE]: tile.measure },
      by: [tile.by],
      orderBy: `${VALUE} DESC`,
      limit: tile.order ? limits.queryRowsDefault : tile.rows,
    },
  }),

  read({ by, order, measure }, { top }) {
    const ranked = rowsOf(top).map((row) => ({ label: labelOf(row[nameOfField(by)]), value: numberIn(row) }));
    if (!order || ranked.length === 0) return { type: 'breakdown', rows: ranked, more: top?.truncated === true };

    const labels = order.map(labelOf);
    const missing = top?.truncated ? null : valueOfNothing(measure);
    return {
      type: 'breakdown',
      rows: labels.map((label) => ranked.find((row) => row.label === label) ?? { label, value: missing }),
      more: ranked.some(({ label }) => !labels.includes(label)),
    };
  },
};
