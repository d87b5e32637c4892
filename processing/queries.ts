import { targetsOf, type App } from '@/lib/definitions/app';
import type { DatasetInfo } from '@/lib/link';
import { suggest } from '@/lib/nearest';
import { Problem } from '@/lib/problem';
import type { QuerySource } from '@/lib/query/plan-types';
import { runQuery } from '@/lib/query/run';
import type { Query, QueryResult } from '@/lib/query/schema';
import type { Services } from './runtime/services';

const EMPTY: QuerySource = {
  fields: [],
  groups: async ({ groups, aggregates }) => ({
    rows: groups.length > 0 ? [] : [aggregates.map(({ op }) => (op === 'count' || op === 'distinct' ? 0 : null))],
    estimates: [],
  }),
  records: async () => [],
};

/** A dataset exists as soon as an app names it, and its times go by that app's zone. */
export async function answerQuery(
  { datasets, installation }: Services,
  apps: App[],
  query: Query,
): Promise<QueryResult> {
  const writer = apps.find((app) => targetsOf(app, 'dataset').includes(query.dataset));
  if (!writer) {
    const known = apps.flatMap((app) => targetsOf(app, 'dataset'));
    throw new Problem(404, `No app writes a dataset “${query.dataset}”.${suggest(query.dataset, known)}`);
  }
  const source = (await datasets.open(query.dataset)) ?? EMPTY;
  return runQuery(query, source, writer.timeZone ?? installation.timeZone, Date.now());
}

export function describeDatasets(services: Services, apps: App[]): Promise<DatasetInfo[]> {
  const measures = { rows: 'COUNT(*)', from: 'MIN(_time)', to: 'MAX(_time)' };
  return Promise.all(
    apps
      .flatMap((app) => targetsOf(app, 'dataset'))
      .sort()
      .map(async (name) => {
        const source = (await services.datasets.open(name)) ?? EMPTY;
        const { rows } = await runQuery({ dataset: name, measures }, source, 'UTC', Date.now());
        return { name, fields: source.fields, ...(rows[0] as Pick<DatasetInfo, 'rows' | 'from' | 'to'>) };
      }),
  );
}
