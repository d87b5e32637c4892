import { detect, newDetectorState } from '@/lib/detect/detect';
import type { DetectorState } from '@/lib/detect/types';
import { explain as explainGap } from '@/lib/explain/explain';
import { describeSegment } from '@/lib/explain/wording';
import { START, chance, shape } from '@/lib/forecast/testing/series';
import type { Query, QueryResult } from '@/lib/query/schema';
import { HOUR, MINUTE } from '@/lib/time/units';
import type { DatasetStore } from '@/processing/datasets/dataset-store';
import { OPENSEARCH_URL, block, duckDbPlace, openSearchPlace, query } from '@/processing/datasets/testing/stores';
import { median } from './server';

const [EVENTS, BLOCK_EVENTS, MINUTES] = [1_000_000, 20_000, 11];
const FIELDS = { region: 8, channel: 4, device: 6, plan: 3, payment: 5, version: 12, store: 50, product: 200 };
const AT = START + (MINUTES - 1) * MINUTE;

/** Every event is in the bucket or in those it is compared with, which is the worst case. */
async function explanation(
  name: string,
  place: { open(): Promise<DatasetStore>; clear(): Promise<unknown> },
): Promise<void> {
  const { uniform } = chance(1);
  const store = await place.open();
  const generation = { dataset: 'calls', run: 'a' };
  let [sequence, written] = [0, 0];
  const event = (): object => {
    const time = START + Math.min(Math.floor((written / EVENTS) * MINUTES * MINUTE), MINUTES * MINUTE - 1);
    const fields = Object.fromEntries(
      Object.entries(FIELDS).map(([field, values]) => [field, `v${Math.floor(uniform() * values)}`]),
    );
    const isBroken = time >= AT && fields.region === 'v1' && fields.channel === 'v2' && fields.plan === 'v0';
    return { _id: String(written++), _time: new Date(time), ...fields, failed: uniform() < (isBroken ? 0.8 : 0.02) };
  };
  const write = (count: number): Promise<void> =>
    store.write(generation, { writer: 'w', sequence: ++sequence }, block(Array.from({ length: count }, event)));
  try {
    await store.create(generation);
    await store.publish(generation);
    while (written < EVENTS) await write(BLOCK_EVENTS);
    const measure = 'COUNT(*) FILTER (WHERE failed) / COUNT(*)';
    const request = { dataset: 'calls', measure, by: Object.keys(FIELDS), every: '1m', timeZone: 'UTC', at: AT };
    const times: number[] = [];
    let [queries, cause] = [0, ''];
    const ask = (asked: Query): Promise<QueryResult> => {
      queries++;
      return query(store, 'calls', asked);
    };
    while (times.length < 5) {
      // A write keeps OpenSearch from answering out of its request cache.
      await write(1);
      const began = performance.now();
      cause = describeSegment((await explainGap(request, ask)).segments[0]);
      times.push(performance.now() - began);
    }
    console.log(`${name}: ${median(times).toFixed(0)} ms and ${queries / times.length} queries. ${cause}.`);
  } finally {
    await store.close();
    await place.clear();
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
  const before = process.cpuUsage();
  for (let minute = 0; minute < minutes; minute++) {
    stored.forEach((text, index) => {
      const state = JSON.parse(text) as DetectorState;
      step(state, end + minute * MINUTE);
      stored[index] = JSON.stringify(state);
    });
  }
  const { user, system } = process.cpuUsage(before);
  const share = (user + system) / 1000 / (minutes * MINUTE);
  console.log(
    `${series} series judged each minute: ${(100 * share).toFixed(2)}% of a core, ${stored[0].length} bytes of state each.`,
  );
}

export async function explain(): Promise<void> {
  watching();
  await explanation('DuckDB', await duckDbPlace());
  if (OPENSEARCH_URL) await explanation('OpenSearch', await openSearchPlace());
  else
    console.log(
      'OpenSearch was skipped. Run: npm run with-services -- --only opensearch --full-jit npm run bench -- explain',
    );
}
