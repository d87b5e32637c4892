import { ROUNDS, ingestRate, makeEvents } from './orders';
import { median, withServer } from './server';

const TABLES = `
kind: app
name: products
ingress: { topic: products, egresses: [{ dataset: products, key: product }] }
---
kind: app
name: rates
ingress: { topic: rates, time: at, egresses: [{ dataset: rates }] }`;

const STEPS = {
  'No lookup': '',
  'By key, in 2,000 rows':
    'enrich: [{ as: item, lookup: { dataset: products, match: { product: product }, fields: [price] } }],',
  'As of, in 8,000 rows':
    'enrich: [{ as: item, lookup: { dataset: rates, match: { region: region }, asOf: true, fields: [price] } }],',
};

/** What a lookup costs the app of the ingest benchmark, storing the field that it adds included. */
export async function lookup(): Promise<void> {
  const { batches, total } = makeEvents();
  const bodies = batches.map((lines) => Buffer.from(lines.join('\n')));
  const products = Array.from({ length: 2000 }, (_, index) => ({ product: `product-${index}`, price: index }));
  const prices = ['north', 'south', 'east', 'west'].flatMap((region) =>
    products.map(({ price }) => ({ region, price, at: Date.UTC(2026, 0) + price * 60_000 })),
  );
  const rates = Object.keys(STEPS).map((): number[] => []);
  await withServer(async (server) => {
    await server.call('PUT', 'definitions', TABLES, 'application/yaml');
    await server.call('POST', 'topics/products/events', JSON.stringify(products));
    await server.call('POST', 'topics/rates/events', JSON.stringify(prices));
    for (let round = 0; round < ROUNDS; round++) {
      for (const [index, step] of Object.values(STEPS).entries()) {
        const name = `round-${round}-${index}`;
        rates[index].push(await ingestRate(server, name, bodies, total, step));
        const query = { dataset: `${name}-events`, measures: { missed: 'COUNT(*) - COUNT(item.price)' } };
        const { rows } = await server.call<{ rows: { missed: number }[] }>('POST', 'query', JSON.stringify(query));
        if (step && rows[0].missed > 0) throw new Error(`${rows[0].missed} events found no row.`);
        await server.call('DELETE', `definitions/app/${name}`);
      }
    }
  });
  Object.keys(STEPS).forEach((name, index) => {
    const cost = index > 0 ? `; it costs ${Math.round(100 * (1 - median(rates[index]) / median(rates[0])))}%` : '';
    const range = rates[index].map((rate) => Math.round(rate / 1000));
    console.log(
      `${name.padEnd(22)} median ${median(range)}k events/s, from ${Math.min(...range)}k to ${Math.max(...range)}k${cost}`,
    );
  });
}
