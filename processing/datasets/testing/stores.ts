import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runQuery } from '@/lib/query/run';
import { Zone } from '@/lib/time/zone';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { DuckDbStore } from '../duckdb/store';
import { OpenSearchStore } from '../opensearch';
import { RowPacker } from '../packed-rows';

export const OPENSEARCH_URL = serviceInfo('opensearch')?.address;

/** For `describe.skipIf`. */
export function lacksOpenSearch() {
  if (!OPENSEARCH_URL) console.warn('Skipping tests that need OpenSearch. Run them with `npm run with-services`.');
  return !OPENSEARCH_URL;
}

/** Asks the server directly, as another tool would. */
export async function ask(method, path, body = undefined) {
  const headers = { 'content-type': 'application/json' };
  return (await fetch(OPENSEARCH_URL + path, { method, headers, body: body && JSON.stringify(body) })).json();
}

/** A place is somewhere empty for a store. It can be opened again, and at the end is cleared away. */
export async function duckDbPlace() {
  const folder = await mkdtemp(join(tmpdir(), 'streamgauge-datasets-'));
  return {
    open: () => DuckDbStore.open(join(folder, 'datasets.duckdb')),
    clear: () => rm(folder, { recursive: true }),
  };
}

export async function openSearchPlace({ shards = 1 } = {}) {
  const prefix = `test-${randomUUID().slice(0, 8)}`;
  const template = { index_patterns: [`${prefix}._rows.*`], template: { settings: { number_of_shards: shards } } };
  if (shards > 1) await ask('PUT', `/_index_template/${prefix}`, template);
  return {
    prefix,
    open: (settings = {}) => OpenSearchStore.open({ nodes: [OPENSEARCH_URL], prefix, ...settings }),
    clear: () =>
      Promise.all([ask('DELETE', `/${prefix}.*`), shards > 1 && ask('DELETE', `/_index_template/${prefix}`)]),
  };
}

export const NOW = Date.parse('2026-10-26T12:00:00Z');

/** Records get an `_id` and a `_time` unless they have their own. */
export function block(records, removed = [], known = new Set(['_id', '_time'])) {
  const whole = records.map((record, index) => ({ _id: `r${index}`, _time: new Date(NOW + index), ...record }));
  const packer = new RowPacker(Zone.named('UTC'), known);
  packer.add(removed, whole);
  return packer.finish();
}

export async function query(store, dataset, rest = {}) {
  return runQuery({ dataset, ...rest }, await store.open(dataset), 'UTC', NOW);
}

/** Publishes a new dataset of these records, and gives a way to query it. */
export async function fill(store, records, dataset = `d${randomUUID().slice(0, 8)}`) {
  const generation = { dataset, run: 'a' };
  await store.create(generation);
  await store.write(generation, { writer: 'w', sequence: 1 }, block(records));
  await store.publish(generation);
  return (rest = {}) => query(store, dataset, rest);
}
