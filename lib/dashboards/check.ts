import { planTile } from '@/lib/dashboards/plan';
import type { Dashboard, Tile } from '@/lib/dashboards/schema';
import type { TableTile } from '@/lib/dashboards/tiles/table';
import { datasetOf, type View } from '@/lib/dashboards/view';
import { queryIssues } from '@/lib/query/plan';
import type { Query } from '@/lib/query/schema';
import { parseSpan, SPAN_HELP } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';

type Path = (string | number)[];
type Report = (path: Path, message: string) => void;

const ANY_VIEW: View = { range: '24h', choice: '24h', timeZone: 'UTC', begins: {} };

/** What a schema cannot see: expressions, and keys that depend on each other. */
export function checkDashboard(dashboard: Dashboard, report: Report): void {
  if (dashboard.timeZone !== undefined && !Zone.isValid(dashboard.timeZone)) {
    report(['timeZone'], `“${dashboard.timeZone}” is not a time zone. Use a name such as Europe/London.`);
  }
  dashboard.tiles.forEach((tile, index) => {
    checkTile(tile, dashboard, (path, message) => report(['tiles', index, ...path], message));
  });
}

function checkTile(tile: Tile, dashboard: Dashboard, report: Report): void {
  const dataset = datasetOf(tile, dashboard);
  if (!dataset) return report([], 'Name a dataset, on this tile or on the dashboard.');

  let sound = true;
  const fault: Report = (path, message) => {
    sound = false;
    report(path, message);
  };
  // Each part is tried alone, so that a fault is reported on its own line.
  for (const [path, part] of partsOf(tile)) {
    for (const { message } of queryIssues({ dataset, ...part })) fault(path, message);
  }

  if (tile.type === 'table') checkColumns(tile, fault);
  if (tile.type === 'timeseries' && tile.every !== undefined && !parseSpan(tile.every)?.count) {
    fault(['every'], SPAN_HELP);
  }
  if (tile.type === 'kpi' && tile.target?.per && tile.range) {
    fault(['range'], `A target per ${tile.target.per} sets the tile’s time range. Leave out “range”, or “per”.`);
  }
  if (!sound) return;

  const queries = Object.values(planTile(tile, dashboard, ANY_VIEW, Date.UTC(2020, 0)).queries);
  for (const message of new Set(queries.flatMap(queryIssues).map((issue) => issue.message))) report([], message);
}

function partsOf(tile: Tile): [Path, Partial<Query>][] {
  const parts: [Path, Partial<Query>][] = [
    [['where'], { where: tile.where }],
    [['time'], { time: tile.time }],
  ];
  const measuring = (measure: string) => ({ measures: { measure } });
  const grouping = (field: string) => ({ measures: { tile_records: 'COUNT(*)' }, by: [field] });

  if (tile.type !== 'table') parts.push([['measure'], measuring(tile.measure)]);
  if (tile.type === 'breakdown') parts.push([['by'], grouping(tile.by)]);
  if (tile.type === 'timeseries' && tile.split !== undefined) parts.push([['split'], grouping(tile.split)]);
  if (tile.type === 'table') {
    const grouped = tile.columns?.some(({ measure }) => measure !== undefined);
    tile.columns?.forEach(({ field, measure }, index) => {
      if (measure !== undefined) parts.push([['columns', index, 'measure'], measuring(measure)]);
      if (field !== undefined)
        parts.push([['columns', index, 'field'], grouped ? grouping(field) : { fields: [field] }]);
    });
  }
  return parts;
}

function checkColumns({ columns = [] }: TableTile, report: Report): void {
  columns.forEach(({ field, measure }, index) => {
    if ((field === undefined) === (measure === undefined)) {
      report(['columns', index], 'Give a column either a “field” or a “measure”.');
    }
  });
}
