import { describe, expect, test, vi } from 'vitest';
import { limits } from '@/lib/limits';
import { NOW, ask, fill, lacksOpenSearch } from '../testing/stores';
import { gateway, onBulk, other, place, published, store, useTwoMachines } from '../testing/two-machines';

describe.skipIf(lacksOpenSearch())('OpenSearch', () => {
  useTwoMachines();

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
});
