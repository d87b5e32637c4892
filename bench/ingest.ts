import { median, withServer, type BenchServer } from './server';

const [BATCH, BATCHES, KEYS, ROUNDS] = [20_000, 25, 10_000, 5];

const app = (name: string): string => `
kind: app
name: ${name}
ingress: { topic: ${name}, time: at, egresses: [{ dataset: ${name}-events }] }
contexts:
  - name: customer
    key: { customer: customer }
    operations:
      - name: spending
        fields: { orders: COUNT(*), total: SUM(amount), lastStatus: LAST(status) }
        egresses: [{ dataset: ${name}-customers }]
`;

/** Ten fields and about 220 bytes each. */
function makeEvents(): { batches: string[][]; total: number } {
  let [seed, total] = [1, 0];
  const below = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const pick = (...choices: string[]): string => choices[below(choices.length)];
  const event = (index: number): string => {
    const amount = 1 + below(50_000);
    total += amount;
    return JSON.stringify({
      orderId: `order-${1_000_000 + index}`,
      at: new Date(Date.UTC(2026, 0) + index * 250).toISOString(),
      customer: `customer-${below(KEYS)}`,
      product: `product-${below(2000)}`,
      region: pick('north', 'south', 'east', 'west'),
      channel: pick('web', 'mobile-app', 'store'),
      status: pick('created', 'paid', 'shipped', 'delivered'),
      quantity: 1 + below(9),
      amount,
      discount: below(30) / 100,
    });
  };
  const batches = Array.from({ length: BATCHES }, (_, batch) =>
    Array.from({ length: BATCH }, (_, index) => event(batch * BATCH + index)),
  );
  return { batches, total };
}

function rateOf(work: () => void): number {
  const began = performance.now();
  work();
  return (BATCH * BATCHES * 1000) / (performance.now() - began);
}

async function ingestRate(server: BenchServer, name: string, bodies: Buffer[], total: number): Promise<number> {
  await server.call('PUT', 'definitions', app(name), 'application/yaml');
  const began = performance.now();
  for (const body of bodies) await server.call('POST', `topics/${name}/events`, body, 'application/x-ndjson');
  await server.caughtUp(name);
  const rate = (BATCH * BATCHES * 1000) / (performance.now() - began);

  for (const [dataset, field] of [
    ['events', 'amount'],
    ['customers', 'total'],
  ]) {
    const query = { dataset: `${name}-${dataset}`, measures: { sum: `SUM(${field})` } };
    const { rows } = await server.call<{ rows: { sum: number }[] }>('POST', 'query', JSON.stringify(query));
    if (rows[0].sum !== total) throw new Error(`${query.dataset} sums to ${rows[0].sum}, not ${total}.`);
  }
  return rate;
}

/** HTTP to durable and queryable, against bare `JSON.parse` of the same events. */
export async function ingest(): Promise<void> {
  const { batches, total } = makeEvents();
  const bodies = batches.map((lines) => Buffer.from(lines.join('\n')));
  const arrays = batches.map((lines) => Buffer.from(`[${lines.join()}]`));
  const [byEvent, byBatch, ours]: number[][] = [[], [], []];
  await withServer(async (server) => {
    for (let round = 0; round < ROUNDS; round++) {
      byEvent.push(rateOf(() => batches.forEach((lines) => lines.forEach((line) => JSON.parse(line)))));
      byBatch.push(rateOf(() => arrays.forEach((array) => JSON.parse(array.toString()))));
      ours.push(await ingestRate(server, `round-${round}`, bodies, total));
    }
  });

  console.log(
    `${BATCH * BATCHES} events of ${Math.round(bodies[0].length / BATCH)} bytes, ${KEYS} keys, ${ROUNDS} rounds; events/s:`,
  );
  const thousands = (rate: number): string => `${Math.round(rate / 1000)}k`;
  const measured = {
    'HTTP to queryable': ours,
    'JSON.parse, event by event': byEvent,
    'JSON.parse, batch by batch': byBatch,
  };
  for (const [name, rates] of Object.entries(measured)) {
    const ratio = rates === ours ? '' : `; we reach 1/${(median(rates) / median(ours)).toFixed(1)}`;
    console.log(
      `  ${name.padEnd(27)} median ${thousands(median(rates))}, from ${thousands(Math.min(...rates))} to ${thousands(Math.max(...rates))}${ratio}`,
    );
  }
}
