import type { Dashboard, Tile } from '@/lib/dashboards/schema';
import { breakdownLogic, type BreakdownReading } from '@/lib/dashboards/tiles/breakdown-logic';
import { kpiLogic, type KpiReading, TARGET_PERIODS } from '@/lib/dashboards/tiles/kpi-logic';
import type { Queries, Results, Scope, TileLogic } from '@/lib/dashboards/tiles/scope';
import { tableLogic, type TableReading } from '@/lib/dashboards/tiles/table-logic';
import { timeseriesLogic, type TimeseriesReading } from '@/lib/dashboards/tiles/timeseries-logic';
import { datasetOf, type View } from '@/lib/dashboards/view';

export type Reading = KpiReading | TimeseriesReading | BreakdownReading | TableReading;

const LOGIC: Record<Tile['type'], TileLogic<Tile, Reading>> = {
  kpi: kpiLogic,
  timeseries: timeseriesLogic,
  breakdown: breakdownLogic,
  table: tableLogic,
};

export interface TileData {
  reading: Reading;
  /** The tile's own time range, if it does not follow the dashboard's. */
  range: Tile['range'];
  /** What a reader should know before trusting the figures. */
  caveats: string[];
}

export interface TilePlan {
  queries: Queries;
  read(results: Results, now: number): TileData;
}

export function planTile(tile: Tile, dashboard: Dashboard, view: View, plannedAt: number): TilePlan {
  const dataset = datasetOf(tile, dashboard);
  const range = ownRange(tile);
  const scopeAt = (now: number): Scope => ({
    dataset,
    range: range === 'all' ? undefined : (range ?? view.range),
    timeZone: view.timeZone,
    begins: view.begins[dataset],
    now,
  });
  const logic = LOGIC[tile.type];
  return {
    queries: logic.queries(tile, scopeAt(plannedAt)),
    read(answers, now) {
      const scope = scopeAt(now);
      const results = scope.begins === undefined ? withoutWarnings(answers) : answers;
      return { reading: logic.read(tile, results, scope), range, caveats: caveatsOf(results) };
    },
  };
}

function ownRange(tile: Tile): Tile['range'] {
  return tile.type === 'kpi' && tile.target?.per ? TARGET_PERIODS[tile.target.per].range : tile.range;
}

/** Before a dataset's first record every field is unknown, and that is no mistake. */
function withoutWarnings(results: Results): Results {
  return Object.fromEntries(
    Object.entries(results).map(([part, result]) => [part, result && { ...result, warnings: [] }]),
  );
}

function caveatsOf(results: Results): string[] {
  const caveats = new Set<string>();
  const leftOut = new Map<string, number>();
  for (const [part, result = { rows: [] }] of Object.entries(results)) {
    // A `top` query is cut on purpose, and its tile says so in its own words.
    if (result.truncated && part !== 'top') caveats.add('Cut short: there are more rows than a tile can hold.');
    if (result.estimates?.length) caveats.add('These figures are estimates.');
    for (const warning of result.warnings ?? []) caveats.add(warning);
    // The first query is the figure on show; a baseline has other records.
    for (const [field, count] of Object.entries(result.leftOut ?? {}))
      if (!leftOut.has(field)) leftOut.set(field, count);
  }
  for (const [field, count] of leftOut) {
    caveats.add(
      count === 1
        ? `Left out 1 value of ${field} that is not a number.`
        : `Left out ${count.toLocaleString('en')} values of ${field} that are not numbers.`,
    );
  }
  return [...caveats];
}
