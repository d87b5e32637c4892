// Prints how fast each store writes and answers: npm run with-services -- --only opensearch --full-jit npx tsx THIS [ROWS]
import { NOW, OPENSEARCH_URL, block, duckDbPlace, openSearchPlace, query } from './stores';

const ROWS = Number(process.argv[2] ?? 2_000_000);
const BLOCK_ROWS = 20_000;
const YEAR_MS = 365 * 86_400_000;

const event = (n) => ({
  _id: `0-${n}`,
  _time: new Date(NOW - YEAR_MS + Math.floor((n / ROWS) * YEAR_MS)),
  type: ['created', 'line', 'line', 'invoiced'][n % 4],
  orderId: `order-${n >> 2}`,
  customer: { id: `customer-${(n * 7919) % 50_000}`, region: `region-${(n * 13) % 8}` },
  sku: `sku-${(n * 31) % 2000}`,
  units: 1 + (n % 5),
  net: ((n * 104_729) % 100_000) / 100,
  paid: n % 3 === 0,
});

const net = { net: 'SUM(net)' };
const timeZone = 'Europe/London';
const QUERIES = {
  Sum: { measures: net },
  'By local day and region': {
    measures: net,
    every: '1d',
    from: 'now-365d',
    by: ['customer.region'],
    timeZone,
    limit: 5000,
  },
  'Last day by hour': { measures: net, every: '1h', from: 'now-1d', to: 'now', timeZone },
  'Top 10 of 50,000': { measures: net, by: ['customer.id'], orderBy: 'net DESC', limit: 10 },
  '95th percentile': { measures: { net: 'PERCENTILE(net, 0.95)' } },
  'Distinct count of 2,000': { measures: { skus: 'COUNT(DISTINCT sku)' } },
  'Sum of a product': { measures: { net: 'SUM(net * units)' } },
  'By hour of the day': { measures: net, by: ['HOUR(_time)'], timeZone },
  'One order': { where: "orderId = 'order-777'" },
  'Newest 100 records': { orderBy: '_time DESC', limit: 100 },
};

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measure(place) {
  const store = await place.open();
  const generation = { dataset: 'events', run: 'a' };
  await store.create(generation);
  await store.publish(generation);
  let [sequence, written] = [0, 0];
  const write = (count) => {
    const rows = block(Array.from({ length: count }, () => event(written++)));
    return timed(() => store.write(generation, { writer: 'w', sequence: ++sequence }, rows));
  };
  const median = async (sample) => {
    const times = [];
    while (times.length < 5) times.push(await sample());
    return Math.round(times.sort((a, b) => a - b)[2]);
  };

  let ms = 0;
  while (written < ROWS) ms += await write(BLOCK_ROWS);
  const figures = {
    'Rows written a second': Math.round((written / ms) * 1000),
    'One row written, ms': await median(() => write(1)),
  };
  for (const [name, asked] of Object.entries(QUERIES)) {
    // A write before each keeps OpenSearch from answering out of its request cache.
    figures[`${name}, ms`] = await median(() => write(1).then(() => timed(() => query(store, 'events', asked))));
  }
  await store.close();
  await place.clear();
  return figures;
}

console.log('DuckDB', await measure(await duckDbPlace()));
if (OPENSEARCH_URL) console.log('OpenSearch', await measure(await openSearchPlace()));
