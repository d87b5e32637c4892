import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { detect, newDetectorState } from '@/lib/detect/detect';
import type { DetectorState } from '@/lib/detect/types';
import { explain as explainGap } from '@/lib/explain/explain';
import { describeSegment } from '@/lib/explain/wording';
import { START, chance, shape } from '@/lib/forecast/testing/series';
import { runQuery } from '@/lib/query/run';
import type { Query, QueryResult } from '@/lib/query/schema';
import type { Fields } from '@/lib/records/value';
import { HOUR, MINUTE } from '@/lib/time/units';
import { Zone } from '@/lib/time/zone';
import type { DatasetStore } from '@/processing/datasets/dataset-store';
import { DuckDbStore } from '@/processing/datasets/duckdb/store';
import { OpenSearchStore } from '@/processing/datasets/opensearch';
import { RowPacker } from '@/processing/datasets/packed-rows';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { median } from './server';
import { stopwatch, type Cost } from './stopwatch';

const [EVENTS, BLOCK_EVENTS, MINUTES] = [1_000_000, 20_000, 11];
const FIELDS = { region: 8, channel: 4, device: 6, plan: 3, payment: 5, version: 12, store: 50, product: 200 };
const AT = START + (MINUTES - 1) * MINUTE;

/** Every event is in the bucket or in those it is compared with, which is the worst case. */
async function explanation(name: string, store: DatasetStore): Promise<void> {
  const { uniform } = chance(1);
  const generation = { dataset: 'calls', run: 'a' };
  let [sequence, written] = [0, 0];
  const event = (): Fields => {
    const time = START + Math.min(Math.floor((written / EVENTS) * MINUTES * MINUTE), MINUTES * MINUTE - 1);
    const fields = Object.fromEntries(
      Object.entries(FIELDS).map(([field, values]) => [field, `v${Math.floor(uniform() * values)}`]),
    );
    const isBroken = time >= AT && fields.region === 'v1' && fields.channel === 'v2' && fields.plan === 'v0';
    return { _id: String(written++), _time: new Date(time), ...fields, failed: uniform() < (isBroken ? 0.8 : 0.02) };
  };
  const write = (count: number): Promise<void> => {
    const packer = new RowPacker(Zone.named('UTC'), new Set(['_id', '_time']));
    packer.add([], Array.from({ length: count }, event));
    return store.write(generation, { writer: 'w', sequence: ++sequence }, packer.finish());
  };
  try {
    await store.create(generation);
    await store.publish(generation);
    while (written < EVENTS) await write(BLOCK_EVENTS);
    const measure = 'COUNT(*) FILTER (WHERE failed) / COUNT(*)';
    const request = { dataset: 'calls', measure, by: Object.keys(FIELDS), every: '1m', timeZone: 'UTC', at: AT };
    const costs: Cost[] = [];
    let [queries, cause] = [0, ''];
    const ask = async (asked: Query): Promise<QueryResult> => {
      queries++;
      return runQuery(asked, (await store.open('calls'))!, 'UTC', AT);
    };
    while (costs.length < 5) {
      // A write keeps OpenSearch from answering out of its request cache.
      await write(1);
      const cost = stopwatch();
      cause = describeSegment((await explainGap(request, ask)).segments[0]);
      costs.push(cost());
    }
    const [ms, cpuMs] = (['ms', 'cpuMs'] as const).map((key) => median(costs.map((cost) => cost[key])).toFixed(0));
    console.log(
      `${name}: ${ms} ms, ${cpuMs} ms of this process's CPU and ${queries / costs.length} queries. ${cause}.`,
    );
  } finally {
    await store.drop(generation);
    await store.close();
  }
}

/** Each series has three weeks behind it, and is read from JSON and written back for every minute. */
function watching(): void {
  const [series, minutes] = [1000, 10];
  const { count } = chance(1);
  const settings = { timeZone: 'Europe/London', holidays: 'GB' };
  const step = (state: DetectorState, time: number): unknown => detect(state, time, count(100 * shape(time)), settings);
  const grown = newDetectorState();
  const end = START + 21 * 24 * HOUR;
  for (let time = START; time < end; time += MINUTE) step(grown, time);
  const stored = new Array<string>(series).fill(JSON.stringify(grown));
  const cost = stopwatch();
  for (let minute = 0; minute < minutes; minute++) {
    stored.forEach((text, index) => {
      const state = JSON.parse(text) as DetectorState;
      step(state, end + minute * MINUTE);
      stored[index] = JSON.stringify(state);
    });
  }
  const share = cost().cpuMs / (minutes * MINUTE);
  console.log(
    `${series} series judged each minute: ${(100 * share).toFixed(2)}% of a core, ${stored[0].length} bytes of state each.`,
  );
}

export async function explain(): Promise<void> {
  watching();
  const folder = await mkdtemp(join(tmpdir(), 'streamgauge-bench-'));
  await explanation('DuckDB', await DuckDbStore.open(join(folder, 'datasets.duckdb')));
  await rm(folder, { recursive: true });
  const node = serviceInfo('opensearch')?.address;
  if (node) await explanation('OpenSearch', await OpenSearchStore.open({ nodes: [node], prefix: 'bench-explain' }));
  else
    console.log(
      'OpenSearch was skipped. Run: npm run with-services -- --only opensearch --full-jit npm run bench -- explain',
    );
}
