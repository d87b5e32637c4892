import { nameOfField } from '@/lib/dashboards/fields';
import {
  baseQuery,
  labelOf,
  numberIn,
  type Queries,
  rowsOf,
  type TileLogic,
  VALUE,
  valueOfNothing,
} from '@/lib/dashboards/tiles/scope';
import type { TimeseriesTile } from '@/lib/dashboards/tiles/timeseries';
import { readTrend, timeIn, type Trend, trendQuery } from '@/lib/dashboards/tiles/trend';
import { bucketOf } from '@/lib/dashboards/window';
import { limits } from '@/lib/limits';

export interface TimeseriesReading extends Trend {
  type: 'timeseries';
  every: string;
  /** The split has values beyond those drawn. */
  more: boolean;
}

export const timeseriesLogic: TileLogic<TimeseriesTile, TimeseriesReading> = {
  queries(tile, scope): Queries {
    const every = bucketOf(scope.range ?? '24h', tile.every);
    const trend = trendQuery(tile, scope, every);
    if (tile.split === undefined) return { trend };
    const split = { ...baseQuery(tile, scope), measures: { [VALUE]: tile.measure }, by: [tile.split] };
    return {
      trend,
      top: { ...split, orderBy: `${VALUE} DESC`, limit: tile.series },
      // Not filled: a field with many values would give each of them a row in every bucket.
      points: { ...split, every, limit: limits.tilePointsMax },
    };
  },

  read(tile, { trend, top, points }, scope) {
    const split = tile.split && nameOfField(tile.split);
    const every = bucketOf(scope.range ?? '24h', tile.every);
    const whole = { type: 'timeseries', every, more: false, ...readTrend(tile.title, trend, scope) } as const;
    if (split === undefined) return whole;

    const missing = points?.truncated ? null : valueOfNothing(tile.measure);
    const values = new Map(rowsOf(points).map((row) => [`${timeIn(row)} ${labelOf(row[split])}`, numberIn(row)]));
    // By name, so that a series keeps its colour when it changes rank.
    const names = rowsOf(top)
      .map((row) => labelOf(row[split]))
      .sort(new Intl.Collator('en', { numeric: true }).compare);
    return {
      ...whole,
      series: names.map((name) => ({
        name,
        values: whole.times.map((time) => values.get(`${time} ${name}`) ?? missing),
      })),
      more: top?.truncated === true,
    };
  },
};
