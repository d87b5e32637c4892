import { expect, test } from 'vitest';
import { storeSecret } from '@/lib/control/secrets';
import { freshControl } from '@/lib/control/testing/database';
import { loadDefinitions } from '@/lib/definitions/load';
import { startWorker } from '../../testing/service';
import { serve } from './testing/server';

const place = freshControl();

const source = (settings, name = 'feed') =>
  `{ kind: source, name: ${name}, type: http, connection: api, topic: ${name}, every: 1s, ${settings} }`;

/** Each source fills a dataset of its own name. */
async function polling(api, sources, connection = '') {
  const worker = await startWorker(place);
  const definitions = Object.entries(sources).flatMap(([name, settings]) => [
    source(settings, name),
    `{ kind: app, name: ${name}, ingress: { topic: ${name}, egresses: [dataset: ${name}] } }`,
  ]);
  const own = `{ kind: connection, name: api, type: http, url: '${api.url}', retries: 0, ${connection} }`;
  await worker.apply([own, ...definitions].join('\n---\n'));
  const values = async (name) => (await worker.rows(name).catch(() => [])).map(({ n }) => n).sort((a, b) => a - b);
  /** Once a poll has asked for this again, the one before it is stored. */
  async function settled(name, isFirstPage = () => true) {
    const polls = () => api.calls.filter(isFirstPage).length;
    const before = polls();
    await expect.poll(polls).toBeGreaterThan(before + 1);
    await worker.caughtUp(name);
    return values(name);
  }
  return { worker, settled, expectValues: (name) => expect.poll(() => values(name)) };
}

test('every way of paging reads a whole list, once', async () => {
  const all = [1, 2, 3, 4, 5].map((n) => ({ n }));
  const api = await serve(({ path, query }) => {
    const from = path === '/deaf' ? 0 : query.page ? 2 * (query.page - 1) : Number(query.from ?? 0);
    const [data, more] = [all.slice(from, from + 2), from + 2 < all.length];
    const url = more ? `${api.url}${path}?key=${query.key}&from=${from + 2}` : null;
    const link = more ? `<${path}?from=0>; rel="first", <${url}>; rel="next"` : '';
    return { json: { data, url, token: more ? from + 2 : null }, headers: { link } };
  });
  await storeSecret('key', 'sesame-0123456789', { name: 'Ada' });
  const ways = {
    header: '{ by: link }',
    link: '{ by: link, next: url }',
    token: '{ by: token, next: token, parameter: from }',
    page: '{ by: page }',
    offset: '{ by: offset, parameter: from }',
    deaf: '{ by: page }',
  };
  const sources = Object.entries(ways).map(([name, way]) => [name, `path: ${name}, events: data, paging: ${way}`]);
  const auth = 'auth: { type: query, name: key, value: { secret: key } }';
  const { settled } = await polling(api, Object.fromEntries(sources), auth);

  const isFirst = (name) => (call) => call.path === `/${name}` && !call.query.from && (call.query.page ?? '1') === '1';
  const found = await Promise.all(Object.keys(ways).map((name) => settled(name, isFirst(name))));
  expect(found).toEqual([...Array(5).fill([1, 2, 3, 4, 5]), [1, 2]]);
  expect(new Set(api.calls.map(({ query }) => query.key))).toEqual(new Set(['sesame-0123456789']));
});

test('a cursor moves only with a whole poll, so failures and restarts neither skip nor repeat', async () => {
  const all = [2, 1].map((n) => ({ n }));
  let laterPages = 200;
  const api = await serve(({ query: { since, from = 0 } }) => {
    if (from > 0 && laterPages !== 200) return { status: laterPages };
    return { json: all.filter(({ n }) => n >= since).slice(from, Number(from) + 2) };
  });
  const feed = `query: { since: '{{ cursor }}' }, id: n, cursor: { greatest: n, start: 0 }, paging: { by: offset, parameter: from, newestFirst: true }`;
  const { worker, expectValues, settled } = await polling(api, { feed });
  const status = () => expect.poll(() => worker.calls.sourceStatus('feed'));
  await status().toMatchObject({ facts: [{ label: 'Cursor', value: '2' }] });

  laterPages = 503;
  all.unshift(...[11, 10, 9, 4, 3].map((n) => ({ n })));
  await status().toMatchObject({ state: 'retrying', error: expect.stringContaining('503') });
  await expectValues('feed').toEqual([1, 2, 10, 11]);
  await worker.restart();
  laterPages = 400;
  await status().toMatchObject({ error: expect.stringContaining('400') });
  laterPages = 200;

  expect(await settled('feed', ({ query }) => query.since === '11')).toEqual([1, 2, 3, 4, 9, 10, 11]);
  await status().toMatchObject({ state: 'running', sent: 7 });
});

test('with no id, it sends what has changed, and asks only whether anything has', async () => {
  const prices = [10, 10, 11, 10];
  const api = await serve(({ path, headers }) => {
    if (path === '/csv')
      return { text: 'n,city\n1,Zürich\n1,Zürich\n2,"A, B"\n', headers: { 'content-type': 'text/csv' } };
    if (prices.length === 0 && headers['if-none-match'] === '"0"') return { status: 304 };
    return { json: { n: prices.shift() ?? -1 }, headers: { etag: `"${prices.length}"` } };
  });
  const { settled } = await polling(api, { price: 'path: price', table: 'path: csv' });

  expect(await settled('price', ({ headers }) => headers['if-none-match'] === '"0"')).toEqual([10, 10, 11]);
  expect(await settled('table', ({ path }) => path === '/csv')).toEqual([1, 1, 2]);
});

test('mistakes are found on saving, or by the test', async () => {
  const api = await serve(() => ({ json: { items: [{ n: 1 }, 2], total: 2 } }));
  const { worker } = await polling(api, {});
  const trial = (settings) => worker.calls.testSource(loadDefinitions(source(settings))[0].definition);

  await expect(worker.apply(source('id: LOWR(n)'))).rejects.toThrow('id: There is no function LOWR');
  await expect(worker.apply(source('cursor: { greatest: n }'))).rejects.toThrow('Nothing reads the cursor');
  await expect(worker.apply(source(`path: '{{ cursor }}'`))).rejects.toThrow('say where that comes from');
  await expect(trial('events: data')).rejects.toThrow('The reply has no data. It has: items, total.');
  expect(await trial('events: items, id: n')).toEqual({
    found: 'The reply has 2 events.',
    samples: [{ n: 1 }, { value: 2 }],
    warnings: ['Some events have no n, so they are told apart by content.'],
  });
});
