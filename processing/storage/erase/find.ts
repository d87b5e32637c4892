import type { ErasureRequest, Finding, Findings } from '@/lib/calls/storage';
import { inputsOf, targetsOf } from '@/lib/definitions/app';
import { ALWAYS, type Test } from '@/lib/query/plan-types';
import { listReplays } from '../../runtime/replays';
import type { Worker } from '../../service';
import type { OffsetSet } from '../../topics/offset-set';
import { findOffsets } from '../../topics/scan';
import { lossInRebuild } from '../readers';
import { Person } from './person';
import { lastErasureOf } from './reports';

/** OpenSearch takes only so many clauses in a query. */
const FIELDS_AT_ONCE = 50;

export interface InTopic extends Finding {
  /** Where they are. For a rebuild's copy of a topic, this is not its name. */
  address: string;
  offsets: OffsetSet;
}

async function findInTopic({ services }: Worker, person: Person, address: string, name: string): Promise<InTopic> {
  const { log, topic } = await services.topics.at(address);
  const byField = new Map<string, number>();
  let mentions = 0;
  const offsets = await findOffsets(log, topic, ({ records }) =>
    records.filter((record) => {
      const fields = person.fieldsIn(record);
      for (const field of fields) byField.set(field, (byField.get(field) ?? 0) + 1);
      const text = fields.length === 0 && !person.isSmallNumber ? (record.value ?? '') : '';
      if (text.includes(person.value) && person.isMentionedIn(text)) mentions++;
      return fields.some((field) => person.isChosen(field));
    }),
  );
  const counts = [...byField].map(([field, records]) => ({ field, records }));
  return { kind: 'topic', name, address, offsets, records: offsets.count(), byField: counts, mentions };
}

/** In our own topics, rebuilds' copies of them, and the topics that apps read through connections. */
export async function findInTopics(worker: Worker, person: Person): Promise<InTopic[]> {
  const own = (await worker.calls.topics()).map(({ name }) => name);
  const others = worker.fleet.apps.flatMap(({ app }) => inputsOf(app)).filter((address) => address.includes('/'));
  const found: InTopic[] = [];
  for (const address of new Set([...own, ...others])) found.push(await findInTopic(worker, person, address, address));
  for (const { replay, topic } of await listReplays()) found.push(await findInTopic(worker, person, replay, topic));
  return found.filter(({ byField, mentions }) => byField.length + mentions > 0);
}

export async function findInDatasets({ services, calls }: Worker, person: Person): Promise<Finding[]> {
  const found: Finding[] = [];
  for (const { name } of await calls.datasets()) {
    const source = await services.datasets.open(name);
    if (!source) continue;
    const tests: Test[] = [person.rowsAmong(source.fields), ...source.fields.map((field) => person.testOf(field))];
    const counts: number[] = [];
    for (let from = 0; from < tests.length; from += FIELDS_AT_ONCE) {
      const aggregates = tests.slice(from, from + FIELDS_AT_ONCE).map((filter) => ({ op: 'count' as const, filter }));
      counts.push(...(await source.groups({ where: ALWAYS, groups: [], aggregates, limit: 1 })).rows[0].map(Number));
    }
    const byField = source.fields
      .map((field, index) => ({ field: field.name, records: counts[index + 1] }))
      .filter(({ records }) => records > 0);
    if (byField.length > 0) found.push({ kind: 'dataset', name, records: counts[0], byField, mentions: 0 });
  }
  return found;
}

export async function findPerson(worker: Worker, request: ErasureRequest): Promise<Findings> {
  const person = new Person(worker, request);
  const inTopics = (await findInTopics(worker, person))
    .filter(({ name, address }) => name === address)
    .map(({ address: _address, offsets: _offsets, ...finding }) => finding);
  const places = [...inTopics, ...(await findInDatasets(worker, person))];
  const touched = worker.fleet.apps.filter(({ app }) =>
    places.some(
      ({ kind, name, records }) =>
        records > 0 && (kind === 'topic' ? inputsOf(app) : targetsOf(app, kind)).includes(name),
    ),
  );
  const apps = await Promise.all(
    touched.map(async (deployed) => ({
      name: deployed.app.name,
      canRebuild: !(await lossInRebuild(worker, deployed)),
    })),
  );
  return { fields: person.fields, places, apps, erasedAt: await lastErasureOf(person.value) };
}
