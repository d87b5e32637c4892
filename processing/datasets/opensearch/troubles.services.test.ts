import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { limits } from '@/lib/limits';
import { ServiceDown } from '@/lib/service-down';
import { startGateway } from '../testing/gateway';
import { NOW, ask, block, fill, lacksOpenSearch, openSearchPlace, query } from '../testing/stores';

describe.skipIf(lacksOpenSearch())('OpenSearch', () => {
  /** `store` goes through the gateway, and `other` is another machine's. */
  let place, gateway, store, other;
  const passAll = (_request, pass) => pass();

  beforeAll(async () => {
    [place, gateway] = [await openSearchPlace(), await startGateway()];
    [store, other] = await Promise.all([place.open({ nodes: [gateway.url] }), place.open()]);
  });

  afterEach(() => {
    gateway.handle = passAll;
    vi.useRealTimers();
  });

  afterAll(async () => {
    await Promise.all([store.close(), other.close()]);
    gateway.close();
    await place.clear();
  });

  async function published(dataset) {
    const generation = { dataset, run: 'a' };
    await store.create(generation);
    await store.publish(generation);
    return {
      generation,
      alias: `/${place.prefix}.${dataset}`,
      index: `/${place.prefix}._rows.${dataset}@a`,
      write: (sequence, records, removed = [], by = store) =>
        by.write(generation, { writer: 'w', sequence }, block(records, removed)),
      values: async () => (await query(other, dataset)).rows.map(({ v }) => v),
    };
  }

  const onBulk = (handle) =>
    (gateway.handle = (request, pass) => (request.url.includes('_bulk') ? handle(request, pass) : pass()));

  describe('for other tools', () => {
    test('an alias has the rows under plain names, with real dates, and no trace of removed ones', async () => {
      const { alias, write } = await published('orders');
      const order = {
        net: 12.5,
        paid: true,
        placedAt: '2026-10-26T09:00:00Z',
        customer: { region: 'north' },
        _status: 'open',
      };
      await write(1, [order, order]);
      await write(2, [{ _id: 'late', net: 'n/a', customer: 'walk-in', tags: ['a'] }], ['r1']);

      const { fields } = await ask('GET', `${alias}/_field_caps?fields=*`);
      const types = Object.entries(fields)
        .filter(([name]) => !/^[_~]/.test(name))
        .map(([name, type]) => [name, Object.keys(type)[0]]);
      expect(Object.fromEntries(types)).toEqual({
        '@id': 'keyword',
        '@time': 'date',
        '@status': 'keyword',
        net: 'double',
        'net~text': 'keyword',
        paid: 'boolean',
        placedAt: 'date',
        'placedAt~text': 'keyword',
        customer: 'object',
        'customer.region': 'keyword',
        'customer~text': 'keyword',
        'tags~list': 'keyword',
      });
      const { hits } = await ask(
        'GET',
        `${alias}/_search?q=${encodeURIComponent('customer.region:north AND placedAt:[2026-10-26 TO *]')}`,
      );
      expect(hits.hits).toMatchObject([{ _id: 'r0', _source: { '@time': NOW, net: 12.5 } }]);
      expect((await ask('GET', `${alias}/_count`)).count).toBe(2);
    });

    test('fields get a search index if that is asked for', async () => {
      const indexing = await place.open({ indexFields: true });
      const askIndexed = await fill(indexing, [{ v: 'a' }, { v: 'b' }], 'indexed');
      expect((await ask('GET', `/${place.prefix}.indexed/_field_caps?fields=v`)).fields.v.keyword.searchable).toBe(
        true,
      );
      expect((await askIndexed({ where: "v = 'b'", fields: ['_id'] })).rows).toEqual([{ _id: 'r1' }]);
      await indexing.close();
    });
  });

  describe('on several machines', () => {
    test('all share one identity, and see new fields and a new generation at once', async () => {
      expect(other.identity).toBe(store.identity);
      const { write, values } = await published('shared');
      expect(await values()).toEqual([]);
      await write(1, [{ v: 1 }]);
      expect(await values()).toEqual([1]);
      await store.create({ dataset: 'shared', run: 'b' });
      await store.publish({ dataset: 'shared', run: 'b' });
      expect(await values()).toEqual([]);
    });

    test('a writer that loses the race for a name takes another', async () => {
      const { write, values } = await published('raced');
      gateway.handle = async ({ method }, pass) => {
        if (method === 'PUT') await write(1, [{ v: 1.5 }], [], other);
        return pass();
      };
      await write(1, [{ _id: 'second', v: 'text' }]);
      expect(await values()).toEqual([1.5, 'text']);
    });

    test('a frozen worker revives no row, even once OpenSearch has forgotten its deletes', async () => {
      const { index, write, values } = await published('frozen');
      await ask('PUT', `${index}/_settings`, { gc_deletes: '0s' });
      await write(1, [{ v: 1 }, { v: 2 }]);
      await write(2, [{ v: 10 }], ['r0', 'r1'], other);
      await ask('POST', `${index}/_flush`);
      await write(1, [{ v: 1 }, { v: 2 }]);
      expect(await values()).toEqual([10]);
    });

    test('a worker frozen in the middle of a write does not make a dropped index again', async () => {
      const { generation, write } = await published('dropped');
      onBulk((_request, pass) => other.drop(generation).then(() => pass()));
      await expect(write(1, [{ v: 1 }])).rejects.toThrow('rebuilt or removed');
      expect(await ask('GET', `/${place.prefix}.*dropped*`)).toEqual({});
    });

    test('the markers of removed rows are deleted after a week', async () => {
      const { index, write } = await published('swept');
      await write(1, [{ v: 1 }, { v: 2 }, { v: 3 }]);
      await write(2, [], ['r0']);
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + limits.removedRowsKeptMs + 1000 });
      await write(3, [], ['r1']);
      expect((await ask('GET', `${index}/_search?sort=_id`)).hits.hits.map(({ _id }) => _id)).toEqual(['r1', 'r2']);
    });
  });

  describe('in trouble', () => {
    const rejected = { status: 429, error: { type: 'rejected_execution_exception', reason: 'the queue is full' } };

    test('a request that is refused for now is sent again, and so are rows that fail inside a 200', async () => {
      const { write, values } = await published('busy');
      const answers = [
        async () => ({ status: 429, body: rejected }),
        async () => ({ status: 503, body: {} }),
        async ({ body }, pass) => {
          const { items } = (await pass(`${body.split('\n').slice(0, 2).join('\n')}\n`)).body;
          return { status: 200, body: { items: [...items, { index: rejected }] } };
        },
      ];
      onBulk((request, pass) => (answers.shift() ?? passAll)(request, pass));
      await write(1, [{ v: 1 }, { v: 2 }]);
      expect([answers.length, await values()]).toEqual([0, [1, 2]]);
    });

    test('a full disk fails the write with its reason, and the same write works later', async () => {
      const { index, write, values } = await published('full');
      await write(1, [{ v: 1 }]);
      await ask('PUT', `${index}/_settings`, { 'index.blocks.read_only_allow_delete': true });
      const failure = await write(2, [{ _id: 's', v: 2 }]).catch((error) => error);
      expect(failure).toBeInstanceOf(ServiceDown);
      expect(failure.message).toMatch(/^OpenSearch is not available: it answered 429.*disk/);
      await ask('PUT', `${index}/_settings`, { 'index.blocks.read_only_allow_delete': null });
      await write(2, [{ _id: 's', v: 2 }]);
      expect(await values()).toEqual([1, 2]);
    });

    test('a delivery that broke off before its refresh shows in full when it is repeated', async () => {
      const { write, values } = await published('halfway');
      const records = Array.from({ length: 100 }, (_, v) => ({ v, padding: 'p'.repeat(30_000) }));
      gateway.handle = ({ url }, pass) => (url.includes('_refresh') ? { status: 400, body: {} } : pass());
      await expect(write(1, records)).rejects.toThrow('400');
      await write(1, records, [], other);
      expect(await values()).toEqual(records.map(({ v }) => v));
    });

    test('an index that someone deleted is not started again empty', async () => {
      const { generation, index } = await published('deleted');
      await ask('DELETE', index);
      await expect(other.create(generation)).rejects.toThrow(
        /has been deleted. Restore it from a snapshot, or rebuild/,
      );
    });

    test('a query is stopped at its time limit', async () => {
      const askSlow = await fill(store, [{ v: 1 }]);
      gateway.handle = ({ url }, pass) => {
        if (!url.includes('cancel_after_time_interval')) return pass();
        vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + limits.queryMs });
        return { status: 500, body: { error: { type: 'task_cancelled_exception' } } };
      };
      await expect(askSlow()).rejects.toThrow('The query was stopped after 30 s');
    });

    test('days are found by our own rules where those of OpenSearch differ', async () => {
      const askDays = await fill(
        store,
        ['2026-10-24T22:30Z', '2026-10-25T23:30Z'].map((time) => ({ _time: new Date(time) })),
      );
      for (const zone of ['Europe/Paris', 'Europe/Nowhere']) {
        gateway.handle = ({ body }, pass) => pass(body.replace('Europe/London', zone));
        const { rows } = await askDays({ every: '1d', timeZone: 'Europe/London' });
        expect(rows).toEqual([{ _time: '2026-10-23T23:00:00.000Z' }, { _time: '2026-10-24T23:00:00.000Z' }]);
      }
    });

    test('with one node gone the next is used, and with all gone the service is named', async () => {
      const doomed = await startGateway();
      const [alone, paired] = await Promise.all(
        [[doomed.url], [doomed.url, gateway.url]].map((nodes) => place.open({ nodes })),
      );
      doomed.close();
      expect((await (await fill(paired, [{ v: 1 }]))()).rows).toHaveLength(1);
      for (const attempt of [() => alone.ping(), () => alone.open('any'), () => alone.generations()]) {
        await expect(attempt()).rejects.toMatchObject({
          details: { status: 503, detail: expect.stringContaining(`OpenSearch is not available: ${doomed.url}`) },
        });
      }
      await Promise.all([alone.close(), paired.close()]);
    });
  });

  describe('on several shards', () => {
    let sharded, spread;
    beforeAll(async () => {
      sharded = await openSearchPlace({ shards: 4 });
      spread = await sharded.open();
    });
    afterAll(async () => {
      await spread.close();
      await sharded.clear();
    });

    test('a ranking finds the group that leads on no shard, but does overall', async () => {
      const steady = Array.from({ length: 40 }, () => ({ k: 'steady', v: 1 }));
      const askTop = await fill(spread, [...steady, ...Array.from({ length: 400 }, (_, k) => ({ k: `k${k}`, v: 30 }))]);
      expect((await askTop({ by: ['k'], measures: { v: 'SUM(v)' }, orderBy: 'v DESC', limit: 1 })).rows).toEqual([
        { k: 'steady', v: 40 },
      ]);
    });

    test('a shard that fails gives an error, and not some of the rows', async () => {
      const through = await sharded.open({ nodes: [gateway.url] });
      const askAll = await fill(
        through,
        Array.from({ length: 40 }, (_, v) => ({ v })),
      );
      const failsOnOneRow = { script: { script: "1 / (int) doc['v'].value > -1" } };
      gateway.handle = ({ url, body }, pass) =>
        pass(url.includes('_search') ? JSON.stringify({ ...JSON.parse(body), query: failsOnOneRow }) : body);
      await expect(askAll({ measures: { n: 'COUNT(*)' } })).rejects.toThrow('script_exception');
      await through.close();
    });
  });

  test('an estimate is marked, in every measure that is made from it', async () => {
    const askMany = await fill(
      other,
      Array.from({ length: limits.exactQueryValuesMax * 1.1 }, (_, v) => ({ v })),
    );
    const measures = { n: 'COUNT(*)', different: 'COUNT(DISTINCT v)', share: 'different / n', mid: 'MEDIAN(v)' };
    expect((await askMany({ measures })).estimates).toEqual(['different', 'share', 'mid']);
  });

  test('no text of a query is ever part of a script', async () => {
    const askAny = await fill(store, [{ 'odd name': 'needle' }, { 'odd name': 5 }]);
    const sources = new Set();
    gateway.handle = ({ body }, pass) => {
      JSON.parse(body || '{}', (key, value) => (key === 'source' && sources.add(value), value));
      return pass();
    };
    await askAny({ where: "`odd name` LIKE 'need_e'", orderBy: 'odd name' });
    await askAny({ by: ['odd name'], measures: { v: 'SUM(`odd name` * 4321)' } });
    expect([...sources]).toEqual([expect.not.stringMatching(/odd name|need|4321/)]);
  });
});
