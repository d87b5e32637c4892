import { Webhook } from 'standardwebhooks';
import { expect, test } from 'vitest';
import { storeSecret } from '@/lib/control/secrets';
import { freshControl } from '@/lib/control/testing/database';
import { startWorker } from '../../testing/service';
import { serve } from './testing/server';

const place = freshControl();

const SIGNING = `whsec_${btoa('a key of thirty-two bytes, or so')}`;
const connection = (url, more = '') => `{ kind: connection, name: api, type: http, url: '${url}', ${more} }\n---\n`;
const app = (ingress, name = 'shop') => `{ kind: app, name: ${name}, ingress: { topic: sales, ${ingress} } }\n`;
const outside = (worker) => expect.poll(async () => (await worker.calls.appStatus('shop')).outside[0]);
const numbered = (from, to) => Array.from({ length: to - from }, (_, index) => ({ n: from + index }));

test('an enrich step asks each question once, and takes the chosen parts', async () => {
  const crm = await serve(({ path }) =>
    path === '/customers/nobody'
      ? { status: 404 }
      : { text: `{"name": "${path.slice(11)}", "id": 9007199254740993, "cards": [{"tier": "gold"}], "ssn": 1}` },
  );
  const worker = await startWorker(place);
  const fields = `{ name: UPPER(name), id: id, tier: 'cards[1].tier' }`;
  const step = `{ as: c, http: { connection: api, path: '/customers/{{ who }}', fields: ${fields} } }`;
  await worker.apply(connection(crm.url) + app(`enrich: [${step}], egresses: [dataset: sales]`));
  const events = ['ada', 'nobody', 'ada', null, '..'].map((who, n) => ({ who, n }));
  for (let round = 0; round < 2; round++) {
    await worker.send('sales', events);
    await worker.caughtUp('shop');
  }

  expect(crm.calls.map(({ path }) => path).sort()).toEqual(['/customers/ada', '/customers/nobody']);
  const by = ['c.name', 'c.id', 'c.tier', 'c.ssn'];
  const rows = await worker.rows('sales', { by: by.slice(0, 3), measures: { n: 'COUNT(*)' }, orderBy: 'c.name' });
  expect(rows).toEqual([
    { 'c.name': 'ADA', 'c.id': '9007199254740993', 'c.tier': 'gold', n: 4 },
    { 'c.name': null, 'c.id': null, 'c.tier': null, n: 4 },
  ]);
  expect(JSON.stringify(await worker.rows('sales'))).not.toContain('ssn');
  expect((await worker.calls.rejectedEvents('shop', 1))[0].reason).toContain('leads out of its place');
});

test('while a service is down, an app waits, goes on or rejects, and does not ask about every event', async () => {
  let isDown = true;
  const crm = await serve(({ query }) => (isDown ? { status: 503 } : { json: Number(query.n) }));
  const worker = await startWorker(place);
  const apps = ['wait', 'skip', 'reject'].map((way) => {
    const step = `{ as: twin, onFailure: ${way}, http: { connection: api, query: { n: '{{ n }}', ${way}: 1 } } }`;
    return app(`enrich: [${step}], egresses: [dataset: ${way}]`, way);
  });
  await worker.apply(connection(crm.url, 'retries: 0') + apps.join('---\n'));
  await worker.send('sales', numbered(0, 100));

  expect(await worker.caughtUp('skip')).toMatchObject({ processed: 100 });
  expect(await worker.caughtUp('reject')).toMatchObject({ rejected: 100 });
  expect(crm.calls.filter(({ query }) => query.skip).length).toBeLessThanOrEqual(4);
  await expect
    .poll(() => worker.calls.appStatus('wait'))
    .toMatchObject({ state: 'retrying', error: expect.stringContaining('answered 503') });
  isDown = false;
  await worker.caughtUp('wait');
  expect(await worker.total('wait', 'twin')).toBe(4950);
});

test('a webhook is signed, and repeated under one id until it is taken', async () => {
  const receiver = await serve(({ json }, number) => ({ status: number <= 2 ? 500 : json.total < 0 ? 422 : 204 }));
  await storeSecret('signing', SIGNING, { name: 'Ada' });
  const worker = await startWorker(place);
  const hook = `{ connection: api, path: 'orders/{{ id }}', body: '{"total": {{ n }}, "note": "Order {{ id }}"}' }`;
  await worker.apply(
    connection(receiver.url, 'signingSecret: { secret: signing }') + app(`egresses: [webhook: ${hook}]`),
  );
  await worker.send('sales', [{ id: 'past', n: 9 }], { file: { id: 'f', more: false, history: true } });
  await worker.send('sales', [
    { id: 'a/"é"', n: 1 },
    { id: 'b', n: -1 },
    { id: 'c', n: 2 },
  ]);

  await outside(worker).toMatchObject({ sent: 2, refused: 1, waiting: 0, refusal: expect.stringContaining('422') });
  const { calls } = receiver;
  expect(calls.map(({ text, headers }) => new Webhook(SIGNING).verify(text, headers).total)).toEqual([1, 1, 1, -1, 2]);
  expect(calls[0]).toMatchObject({ path: '/orders/a%2F%22%C3%A9%22', json: { note: 'Order a/"é"' } });
  const ids = calls.map(({ headers }) => headers['webhook-id']);
  expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 0, 3, 4]);
});

test('a receiver that is down, through a restart too, loses nothing and holds up no other app', async () => {
  let isDown = true;
  const taken = [];
  const receiver = await serve(({ json }) => (isDown ? { status: 503 } : void taken.push(...json.map(({ n }) => n))));
  const worker = await startWorker(place);
  const hook = app('egresses: [webhook: { connection: api, batch: { count: 500, wait: 0s } }]');
  await worker.apply(`${connection(receiver.url)}${hook}---\n${app('egresses: [dataset: sales]', 'other')}`);
  await worker.send('sales', numbered(0, 120));
  await outside(worker).toMatchObject({ waiting: 120, error: expect.stringContaining('503') });
  await worker.restart();
  await worker.send('sales', numbered(120, 3000));
  expect(await worker.caughtUp('other')).toMatchObject({ processed: 3000 });

  isDown = false;
  await outside(worker).toMatchObject({ sent: 3000, waiting: 0 });
  expect(taken).toEqual(numbered(0, 3000).map(({ n }) => n));
  const first = receiver.calls.filter(({ json }) => json[0].n === 0);
  expect(new Set(first.map(({ headers, text }) => headers['webhook-id'] + text)).size).toBe(1);
});
