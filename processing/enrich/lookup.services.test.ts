import { DuckDBInstance } from '@duckdb/node-api';
import { randomLcg } from 'd3-random';
import { describe, expect, test, vi } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { loadDefinitions } from '@/lib/definitions/load';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { OfflineRun } from '../offline';
import { KAFKA, startWorker } from '../testing/service';
import { DatasetLookup } from './lookup';

const apps = (settings, topics = ['readings', 'flights']) => `
kind: app
name: flights
ingress:
  topic: ${topics[1]}
  selector: n IS NOT NULL
  time: at
  enrich: [{ as: weather, lookup: { dataset: readings, match: { origin: airport }, ${settings} } }]
  transformer: { set: { temp: weather.air.temp }, keep: [n, temp] }
  egresses: [{ dataset: flights }]
---
kind: app
name: readings
ingress: { topic: ${topics[0]}, selector: n IS NULL, time: at, egresses: [{ dataset: readings }] }`;

const random = randomLcg(7);
const START = Date.parse('2024-01-01T00:00:00Z');
const hour = (hours) => new Date(START + hours * 3_600_000).toISOString();
// More rows than are read ahead at a time, by airport, with gaps. One airport is a number here and text there.
const readings = ['EWR', 'JFK', 17].flatMap((origin) =>
  Array.from({ length: 2500 }, (_, at) => ({
    origin,
    at: hour(at),
    air: { temp: Math.floor(random() * 1000) },
  })).filter((_, at) => at === 2499 || random() > 0.1),
);
const flights = Array.from({ length: 3000 }, (_, n) => ({
  n,
  airport: ['EWR', 'JFK', '17'][n % 3],
  at: hour(n < 2000 ? n * 1.2 - 5 : Math.floor(random() * 2499)),
}));

async function asOfJoin() {
  const duck = await (await DuckDBInstance.create()).connect();
  const table = (shape) => `(SELECT unnest(from_json(?, '[${JSON.stringify(shape)}]'), recursive := true))`;
  const reader = await duck.runAndReadAll(
    `SELECT n, temp FROM ${table({ n: 'INT', airport: 'TEXT', at: 'TIMESTAMP' })} f
     ASOF LEFT JOIN ${table({ origin: 'TEXT', at: 'TIMESTAMP', air: { temp: 'INT' } })} r
     ON airport = origin AND f."at" >= r."at" ORDER BY n`,
    [JSON.stringify(flights), JSON.stringify(readings)],
  );
  return reader.getRowObjectsJson();
}

const joined = (worker) => worker.rows('flights', { fields: ['n', 'temp'], orderBy: 'n', limit: 10_000 });

function suite(env) {
  const control = freshControl();

  test('as of, it gives the rows of an ASOF JOIN with the readings sent first', async () => {
    const worker = await startWorker(control, env);
    await worker.send('readings', readings);
    await worker.send('flights', flights);
    await worker.apply(apps('asOf: true'));
    await worker.caughtUp('flights');
    expect(await joined(worker)).toEqual(await asOfJoin());
  });

  test('with a wait, it gives them with the flights sent first', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(apps('asOf: true, wait: 5m'));
    await worker.send('flights', flights);
    for (let from = 0; from < readings.length; from += 2000) {
      await worker.send('readings', readings.slice(from, from + 2000));
      await worker.caughtUp('readings');
    }
    await worker.caughtUp('flights');
    expect(await joined(worker)).toEqual(await asOfJoin());
  });

  test('it finds a row that is replaced while it is being read', async () => {
    const worker = await startWorker(control, env);
    const opened = vi.spyOn(DatasetLookup.prototype, 'answer');
    await worker.apply(apps('').replace('[{ dataset: readings }]', '[{ dataset: readings, key: origin }]'));
    const reading = (temp) => worker.send('readings', [{ origin: 'EWR', at: hour(temp), air: { temp } }]);
    await reading(1);
    await worker.send('flights', [{ n: 0, airport: 'EWR', at: hour(0) }]);
    await worker.caughtUp('flights');

    const { datasets } = opened.mock.contexts[0].services;
    const open = datasets.open.bind(datasets);
    vi.spyOn(datasets, 'open').mockImplementationOnce(async (name) => {
      const source = await open(name);
      const records = source.records.bind(source);
      vi.spyOn(source, 'records').mockImplementationOnce(async (plan) => {
        await reading(3);
        await worker.caughtUp('readings');
        return records(plan);
      });
      return source;
    });
    await reading(2);
    await worker.send('flights', [{ n: 1, airport: 'EWR', at: hour(0) }]);
    await worker.caughtUp('flights');
    vi.restoreAllMocks();
    expect((await joined(worker)).map(({ temp }) => temp)).toEqual([1, 3]);
  });

  test('by key, it sees a change that was sent just before, and a wait runs out', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(apps('wait: 1s'));
    for (const n of [0, 1, 2]) {
      await worker.send('readings', [{ origin: 'EWR', at: hour(n), air: { temp: n } }]);
      await worker.send('flights', [{ n, airport: n < 2 ? 'EWR' : 'nowhere', at: hour(-1) }]);
      await worker.caughtUp('flights');
    }
    expect((await joined(worker)).map(({ temp }) => temp)).toEqual([0, 1, null]);
  });
}

describe('a lookup, built in', () => suite({}));

const OPENSEARCH = serviceInfo('opensearch')?.address;
describe.skipIf(!KAFKA || !OPENSEARCH)('a lookup, on Kafka and OpenSearch', () =>
  suite({ KAFKA_BROKERS: KAFKA, OPENSEARCH_URL: OPENSEARCH }),
);

test('with no server, a lookup sees rows from later in the file', async () => {
  const definitions = loadDefinitions(apps('asOf: true', ['all', 'all'])).map(({ definition }) => definition);
  const run = new OfflineRun(definitions, { timeZone: 'UTC', hash: String }, expect.unreachable);
  const rows = [
    ...run.send(
      'all',
      [...flights, ...readings].map((event) => JSON.stringify(event)),
    ),
    ...run.end(),
  ];
  expect(rows.filter(({ _dataset }) => _dataset === 'flights')).toMatchObject(await asOfJoin());
});
