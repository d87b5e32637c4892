import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { limits } from '@/lib/limits';
import { ask, fill, lacksOpenSearch, openSearchPlace, query } from '../../testing/stores';
import { gateway, other, published, store, useTwoMachines } from '../../testing/two-machines';

describe.skipIf(lacksOpenSearch())('OpenSearch', () => {
  useTwoMachines();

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

  test('a ranking is exact on a shard that is searched in slices', async () => {
    const { index, write } = await published('sliced');
    const slicing = {
      'index.search.concurrent_segment_search.mode': 'all',
      'index.search.concurrent.max_slice_count': 4,
    };
    expect(await ask('PUT', `${index}/_settings`, slicing)).toEqual({ acknowledged: true });
    for (const step of [1, 2, 3, 4]) {
      const passing = Array.from({ length: 30 }, (_, n) => ({ _id: `${step}-${n}`, k: `${step}-${n}`, v: 3 }));
      await write(step, [{ _id: `${step}`, k: 'steady', v: 1 }, ...passing]);
    }
    const { rows } = await query(store, 'sliced', {
      by: ['k'],
      measures: { v: 'SUM(v)' },
      orderBy: 'v DESC',
      limit: 1,
    });
    expect(rows).toEqual([{ k: 'steady', v: 4 }]);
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
