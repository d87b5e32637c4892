import { expect, test } from 'vitest';
import { drive } from './testing/drive';

const PRICES = { a: { price: 2 }, b: { price: 5 }, down: new Error('It is down.') };

function withPrices(yaml) {
  const asked = [];
  const app = drive(yaml, ({ questions }) => questions.map(([sku]) => (asked.push(sku), PRICES[sku] ?? null)));
  return { ...app, asked };
}

const step = (more = '') => `[{ as: item, lookup: { dataset: items, match: { sku: sku } }${more} }]`;

test('an ingress enriches after its selector and before its transformer, and asks nothing about NULL', () => {
  const app = withPrices(`ingress:
  topic: in
  time: at
  selector: n > 0
  enrich: ${step()}
  transformer: { set: { total: n * item.price }, keep: [total] }
  egresses: [{ dataset: rows }]`);
  app.send('09:00:00', { sku: 'a', n: 3 });
  app.send('09:00:01', { sku: 'b', n: 0 });
  app.send('09:00:02', { sku: 'unknown', n: 1 });
  app.send('09:00:03', { n: 1 });
  expect(app.rows().map(({ total }) => total)).toEqual([6, null, null]);
  expect(app.asked).toEqual(['a', 'unknown']);
  expect(app.progress().drops).toEqual({ 'ingress: no match for item': 2 });
});

test.each([
  ['reject', [2], { rejected: 1, processed: 1 }],
  ['skip', [undefined, 2], { rejected: 0, duplicate: 1 }],
])('on a failure, %s', (choice, prices, counts) => {
  const app = withPrices(
    `ingress: { topic: in, time: at, id: id, enrich: ${step(`, onFailure: ${choice}`)}, egresses: [{ dataset: rows }] }`,
  );
  app.send('09:00:00', { id: 1, sku: 'down' });
  // A rejected event leaves no id behind.
  app.send('09:00:01', { id: 1, sku: 'a' });
  if (choice === 'skip') app.send('09:00:02', { id: 2, sku: 'a' });
  expect(app.rows().map(({ item }) => item?.price)).toEqual(prices);
  expect(app.progress().counts).toMatchObject(counts);
});

test('an egress enriches only what it sends, and no other egress sees the result', () => {
  const app = withPrices(`ingress: { topic: in, time: at }
contexts:
  - name: c
    key: { sku: sku }
    operations:
      - name: o
        fields: { n: SUM(n) }
        egresses:
          - { dataset: rows, enrich: ${step(', onFailure: reject')}, transformer: { set: { total: n * item.price } } }
          - { dataset: plain }`);
  const at = '2026-03-02T09:00:00Z';
  app.feed([[1, 2, 3].map((n) => ({ at, sku: 'b', n })).concat({ at, sku: 'down', n: 1 })]);
  expect(app.asked).toEqual(['b', 'down']);
  expect(app.rows()).toMatchObject([{ total: 30 }]);
  expect(app.rows('plain').map(({ item }) => item)).toEqual([undefined, undefined]);
  expect(app.rejected).toMatchObject([{ kind: 'summary', reason: 'item: It is down.' }]);
  expect(app.progress().sent).toEqual({ 'c/o → dataset rows': 1, 'c/o → dataset plain': 2 });
});
