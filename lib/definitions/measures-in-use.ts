import { checkDashboard } from '@/lib/dashboards/check';
import type { Issue } from '@/lib/problem';
import type { Definition } from './kinds';
import type { LoadedDefinition } from './load';

/** Finds tiles that name a measure which their dataset lacks, or would lack once `incoming` is applied. */
export function measureIssues(incoming: LoadedDefinition[], stored: Definition[]): Issue[] {
  const all = [...stored, ...incoming.map(({ definition }) => definition)];
  const measures = Object.fromEntries(
    all.flatMap((each) => (each.kind === 'dataset' ? [[each.name, each.measures]] : [])),
  );
  const dashboards = new Map(all.flatMap((each) => (each.kind === 'dashboard' ? [[each.name, each]] : [])));
  const datasets = incoming.filter(({ definition }) => definition.kind === 'dataset');
  const issues: Issue[] = [];

  for (const dashboard of dashboards.values()) {
    const loaded = incoming.find(({ definition }) => definition === dashboard);
    if (!loaded && datasets.length === 0) continue;
    const report = (place: (string | number)[], message: string): void => {
      if (loaded) return void issues.push(loaded.issueAt(place, message));
      // A dashboard that is not in the file is the fault of the dataset that changed under it.
      const tile = dashboard.tiles[Number(place[1])];
      const dataset = datasets.find(({ definition }) => definition.name === (tile?.dataset ?? dashboard.dataset));
      if (dataset) {
        issues.push(
          dataset.issueAt(
            ['measures'],
            `This would break “${tile.title}” on dashboard “${dashboard.name}”. ${message}`,
          ),
        );
      }
    };
    checkDashboard(dashboard, report, measures);
  }
  return issues;
}
