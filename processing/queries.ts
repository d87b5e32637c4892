import { targetsOf } from '@/lib/definitions/app';
import { forecastDataset } from '@/lib/definitions/forecast';
import { withNamedMeasures } from '@/lib/definitions/named-measures';
import { datasetsWrittenBy } from '@/lib/definitions/scheduled';
import type { DescribedDataset } from '@/lib/forecast/issuing/info';
import type { DatasetInfo } from '@/lib/link';
import { suggest } from '@/lib/nearest';
import { Problem } from '@/lib/problem';
import type { QuerySource } from '@/lib/query/plan-types';
import { runQuery } from '@/lib/query/run';
import type { Query, QueryResult } from '@/lib/query/schema';
import type { Fleet } from './runtime/fleet';
import type { Services } from './runtime/services';
import type { Trouble } from './runtime/supervised';
import { infoOf } from './schedule/forecast/schedule';
import { scheduledDefinitions, scheduledWriterOf } from './schedule/list';

const EMPTY: QuerySource = {
  fields: [],
  groups: async ({ groups, aggregates }) => ({
    rows: groups.length > 0 ? [] : [aggregates.map(({ op }) => (op === 'count' || op === 'distinct' ? 0 : null))],
    estimates: [],
  }),
  records: async () => [],
};

/** Answers for the datasets that the catalogue’s definitions write. One exists as soon as it is named. */
export class Queries {
  constructor(
    private readonly services: Services,
    private readonly fleet: Fleet,
    private readonly troubleOf: (id: string) => Trouble | undefined,
  ) {}

  async answer(query: Query): Promise<QueryResult> {
    const { datasets, installation } = this.services;
    const writer = this.fleet.apps.find(({ app }) => targetsOf(app, 'dataset').includes(query.dataset));
    if (!writer && !scheduledWriterOf({ fleet: this.fleet }, query.dataset))
      throw new Problem(404, `No app writes a dataset “${query.dataset}”.${suggest(query.dataset, this.names())}`);
    const misplaced = writer && this.fleet.misplaced.get(writer.id);
    if (misplaced) throw new Problem(409, misplaced);

    const source = (await datasets.open(query.dataset)) ?? EMPTY;
    const named = withNamedMeasures(query, this.fleet.measures.get(query.dataset));
    const result = await runQuery(named, source, writer?.app.timeZone ?? installation.timeZone, Date.now());
    const trouble = writer && this.troubleOf(writer.id);
    if (trouble?.state !== 'stopped') return result;
    return {
      ...result,
      warnings: [`These figures are not being updated. ${trouble.error}`, ...(result.warnings ?? [])],
    };
  }

  describe(): Promise<DescribedDataset[]> {
    const measures = { rows: 'COUNT(*)', from: 'MIN(_time)', to: 'MAX(_time)' };
    const ended = 'MAX(_end) FILTER (WHERE _end <= NOW())';
    const { fleet, services } = this;
    const forecasts = fleet.definitions('forecast').map(({ definition }) => definition);
    return Promise.all(
      this.names().map(async (name) => {
        const source = (await this.services.datasets.open(name)) ?? EMPTY;
        const isOfSummaries = source.fields.some(({ name, types }) => name === '_end' && types.includes('time'));
        const { rows } = await runQuery(
          { dataset: name, measures: isOfSummaries ? { ...measures, ended } : measures },
          source,
          'UTC',
          Date.now(),
        );
        const forecast = forecasts.find((each) => forecastDataset(each.name) === name);
        return {
          ...(forecast && { forecast: infoOf({ fleet, services }, forecast) }),
          name,
          fields: source.fields,
          measures: this.fleet.measures.get(name),
          ...(rows[0] as Pick<DatasetInfo, 'rows' | 'from' | 'to' | 'ended'>),
        };
      }),
    );
  }

  private names(): string[] {
    const { fleet } = this;
    const scheduled = scheduledDefinitions({ fleet }).flatMap(({ definition }) => datasetsWrittenBy(definition));
    return [...fleet.apps.flatMap(({ app }) => targetsOf(app, 'dataset')), ...scheduled].sort();
  }
}
