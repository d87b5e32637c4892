import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { limits } from '@/lib/limits';
import { runQuery } from '@/lib/query/run';
import { NOW, block, fill, query } from './stores';

/** What every dataset store does. */
export function behavesAsADatasetStore(newPlace) {
  let place, store;
  let made = 0;

  beforeAll(async () => {
    place = await newPlace();
    store = await place.open();
  });

  afterAll(async () => {
    await store.close();
    await place.clear();
  });

  async function published(dataset = `set${++made}`, run = 'a') {
    const generation = { dataset, run };
    await store.create(generation);
    await store.publish(generation);
    return {
      generation,
      write: (sequence, records, removed = [], writer = 'w') =>
        store.write(generation, { writer, sequence }, block(records, removed)),
      values: async () =>
        (await query(store, dataset, { fields: ['_id', 'v'], orderBy: '_id' })).rows.map(Object.values),
    };
  }

  describe('generations', () => {
    test('a dataset shows only once it is published, and switches in one step', async () => {
      const old = await published('switched');
      await old.write(1, [{ v: 'old' }]);
      const next = { dataset: 'switched', run: 'b' };
      await store.create(next);
      await store.create({ dataset: 'unseen', run: 'a' });
      await store.write(next, { writer: 'w', sequence: 1 }, block([{ v: 2 }]));
      expect(await store.open('unseen')).toBeUndefined();
      expect(await old.values()).toEqual([['r0', 'old']]);

      await store.publish(next);
      await store.publish(next);
      expect(await old.values()).toEqual([['r0', 2]]);
      const listed = (await store.generations()).filter(({ dataset }) => dataset === 'switched');
      expect(listed.toSorted((a, b) => a.run.localeCompare(b.run))).toEqual([
        { ...old.generation, published: false },
        { ...next, published: true },
      ]);
    });

    test('creating it again keeps its rows', async () => {
      const { generation, write, values } = await published();
      await write(1, [{ v: 1 }]);
      await store.create(generation);
      expect(await values()).toEqual([['r0', 1]]);
    });

    test('a dropped one stays dropped, whatever comes late', async () => {
      const { generation, write } = await published();
      await write(1, [{ v: 1 }]);
      const source = await store.open(generation.dataset);
      await store.drop(generation);
      await store.drop(generation);

      const gone = /has just been rebuilt or removed/;
      await expect(write(2, [{ v: 2 }])).rejects.toThrow(gone);
      await expect(store.publish(generation)).rejects.toThrow(gone);
      await expect(runQuery({ dataset: generation.dataset }, source, 'UTC', NOW)).rejects.toThrow(gone);
      expect(await store.open(generation.dataset)).toBeUndefined();
      expect((await store.generations()).map(({ dataset }) => dataset)).not.toContain(generation.dataset);
    });

    test('one that is dropped and made again starts empty', async () => {
      const first = await published();
      await first.write(5, [{ v: 1 }]);
      await store.drop(first.generation);
      const second = await published(first.generation.dataset);
      await second.write(1, [{ _id: 'new', v: 'text' }]);
      expect(await second.values()).toEqual([['new', 'text']]);
    });

    test('names that differ only in case, or late in a long name, are different datasets', async () => {
      const names = ['Orders', 'orders', 'ORDERS.v2', `${'X'.repeat(99)}a`, `${'X'.repeat(99)}A`];
      const asks = await Promise.all(names.map((name) => fill(store, [{ v: name }], name)));
      expect(await Promise.all(asks.map(async (ask) => (await ask()).rows.map(({ v }) => v)))).toEqual(
        names.map((name) => [name]),
      );
      expect((await store.generations()).map(({ dataset }) => dataset)).toEqual(expect.arrayContaining(names));
    });

    test('a store keeps its identity and rows when opened again, and another has its own', async () => {
      const { identity } = store;
      const { write, values } = await published();
      await write(1, [{ v: 1 }]);
      await store.close();
      store = await place.open();
      await store.ping();
      await write(1, [{ v: 1 }]);
      expect([store.identity, await values()]).toEqual([identity, [['r0', 1]]]);

      const elsewhere = await newPlace();
      const other = await elsewhere.open();
      expect(other.identity).not.toBe(identity);
      expect(await other.generations()).toEqual([]);
      await other.close();
      await elsewhere.clear();
    });
  });

  describe('writes', () => {
    test('a block replaces and removes rows, and a removed row can come back', async () => {
      const { write, values } = await published();
      await write(1, [{ v: 1 }, { v: 2 }, { v: 3 }]);
      await write(2, [{ _id: 'r0', v: 10 }], ['r0', 'r1', 'never there']);
      expect(await values()).toEqual([
        ['r0', 10],
        ['r2', 3],
      ]);
      await write(3, [{ _id: 'r1', v: 20 }]);
      await write(4, [], ['r2']);
      expect(await values()).toEqual([
        ['r0', 10],
        ['r1', 20],
      ]);
    });

    test('an old delivery adds nothing, undoes no update and revives no row', async () => {
      const { write, values } = await published();
      const deliveries = [
        () => write(1, [{ v: 1 }, { v: 2 }, { v: 3 }]),
        () => write(2, [{ _id: 'r0', v: 10 }], ['r0', 'r1', 'r2']),
        () => write(3, [{ _id: 'r2', v: 30 }]),
      ];
      for (const deliver of deliveries) await Promise.all([deliver(), deliver()]);
      for (const deliver of deliveries.toReversed()) await deliver();
      expect(await values()).toEqual([
        ['r0', 10],
        ['r2', 30],
      ]);
    });

    test('several writers add clashing fields at once', async () => {
      const { generation, write } = await published();
      const shapes = [7, 'seven', true, { inner: 1 }, [7], new Date(NOW)];
      const recordOf = (writer, step) => ({ _id: `${writer}-${step}`, [`f${step}`]: shapes[(writer + step) % 6] });
      await Promise.all(
        shapes.map(async (_, writer) => {
          for (const step of [1, 2, 3]) await write(step, [recordOf(writer, step)], [], `w${writer}`);
        }),
      );
      const { rows } = await query(store, generation.dataset, { orderBy: '_id' });
      const flat = [7, 'seven', true, 1, [7], new Date(NOW).toISOString()];
      expect(rows.map(({ _id, _time, ...rest }) => Object.values(rest).filter((value) => value !== null))).toEqual(
        shapes.flatMap((_, writer) => [1, 2, 3].map((step) => [flat[(writer + step) % 6]])),
      );
    });

    test('ids of any length and characters stay apart, and can be removed', async () => {
      const { write, values } = await published();
      const ids = [
        '',
        '~',
        'a"\n\u0000b',
        `${'é'.repeat(600)}a`,
        `${'é'.repeat(600)}b`,
        'x'.repeat(40_000),
        '\ud800',
        '\ud801',
      ];
      await write(
        1,
        ids.map((_id, v) => ({ _id, v })),
      );
      const found = (await values()).toSorted((a, b) => a[1] - b[1]);
      expect(found.map(([id]) => id)).toEqual([...ids.slice(0, 6), '"\\ud800"', '"\\ud801"']);
      await write(2, [], ids.slice(0, -1));
      expect((await values()).map(([, v]) => v)).toEqual([7]);
    });
  });

  describe('values', () => {
    test('fields are listed as they came, with each type that they have held', async () => {
      const { generation, write } = await published();
      await write(1, [{ zebra: 1, later: null, apple: '2024-05-17', never: null }]);
      await write(2, [{ _id: 'b', later: [1], zebra: 'one' }]);
      expect(await store.fields(generation)).toEqual([
        { name: '_id', types: ['text'] },
        { name: '_time', types: ['time'] },
        { name: 'zebra', types: ['text', 'number'] },
        { name: 'later', types: ['list'] },
        { name: 'apple', types: ['text', 'time'] },
        { name: 'never', types: [] },
      ]);
    });

    test('any name can be written, listed and grouped by', async () => {
      const names = [
        'a',
        'a.b',
        'a.b.c',
        'A',
        '',
        ' ',
        '.',
        'x..y',
        'end.',
        'Unit Price',
        ' pad ',
        '_source',
        '_version',
        '@id',
        '~written',
        'v~text',
        '%41',
        'a*',
        'q"\\',
        '__proto__',
        'p.__proto__',
        'constructor',
        'constructor.prototype',
        'properties',
        'type',
        'z.type',
        '日本',
        '😀',
        '\ud800',
        'nul\u0000',
        'a>b[0]',
        `${'d.'.repeat(30)}e`,
        'n'.repeat(limits.fieldNameLengthMax),
      ];
      const ask = await fill(store, [Object.fromEntries(names.map((name, index) => [name, index]))]);
      const listed = async (asked) => Object.entries((await ask(asked)).rows[0]);
      const expected = names.map((name, index) => [name, index]);
      expect((await listed()).slice(2)).toEqual(expected);
      expect(await listed({ by: names })).toEqual(expected);
      for (const [name, value] of expected) expect(await listed({ fields: [name] })).toEqual([[name, value]]);
    });

    test('a type is never guessed from the first value', async () => {
      const { generation, write } = await published();
      await write(1, [{ _id: 'a', n: 1, day: '2024-05-17', text: 'short' }]);
      await write(2, [{ _id: 'b', n: 16_777_217.25, day: 'someday', text: 'w'.repeat(300) }]);
      const { rows } = await query(store, generation.dataset, { by: ['text', 'day'], measures: { n: 'SUM(n)' } });
      expect(rows).toEqual([
        { text: 'short', day: '2024-05-17', n: 1 },
        { text: 'w'.repeat(300), day: 'someday', n: 16_777_217.25 },
      ]);
    });

    test('times from year 100 to 9999 keep their milliseconds', async () => {
      const times = [
        '0100-01-01T00:00:00.000Z',
        '1969-12-31T23:59:59.999Z',
        '1970-01-01T00:00:02.024Z',
        '9999-12-31T23:59:59.999Z',
      ];
      const ask = await fill(
        store,
        times.map((time) => ({ at: new Date(time) })),
      );
      expect((await ask({ by: ['at'] })).rows.map(({ at }) => at)).toEqual(times);
      expect((await ask({ measures: { n: 'COUNT(*)' }, where: `at IN ('${times.join("', '")}')` })).rows).toEqual([
        { n: 4 },
      ]);
      for (const [index, time] of times.entries()) {
        const measures = Object.fromEntries(
          ['<', '<=', '=', '>', '>='].map((op) => [op, `COUNT(*) FILTER (WHERE at ${op} '${time}')`]),
        );
        expect((await ask({ measures })).rows).toEqual([
          { '<': index, '<=': index + 1, '=': 1, '>': 3 - index, '>=': 4 - index },
        ]);
      }
      const years = await ask({ time: 'at', every: '12mo', timeZone: 'Europe/London', measures: { n: 'COUNT(*)' } });
      expect(years.rows.map(({ n }) => n)).toEqual([1, 2, 1]);
    });

    test('text keeps NUL, and half a surrogate pair becomes U+FFFD wherever it stands', async () => {
      const ask = await fill(store, [{ t: 'a\u0000b' }, { t: 'a\u0000c' }, { t: 'a\ud800' }, { t: ['\udc00'] }]);
      expect((await ask()).rows.map(({ t }) => t)).toEqual(['a\u0000b', 'a\u0000c', 'a\ufffd', ['\udc00']]);
      const matches = async (where) => (await ask({ where })).rows.map(({ _id }) => _id);
      expect(await matches("t = 'a\u0000c'")).toEqual(['r1']);
      expect(await matches("t = 'a\ud800'")).toEqual(['r2']);
      expect(await matches("t LIKE '%\ud800'")).toEqual(['r2']);
    });

    test('text is ordered by its code points', async () => {
      const ask = await fill(store, ['😀', '\uffee', 'z'].map((t) => ({ t, mixed: t })).concat({ mixed: true }));
      for (const name of ['t', 'mixed']) {
        const where = `${name} > 'u'`;
        expect((await ask({ where, by: [name], limit: 2 })).rows.map(Object.values)).toEqual([['z'], ['\uffee']]);
        expect((await ask({ where, orderBy: name })).rows.map(({ t }) => t)).toEqual(['z', '\uffee', '😀']);
        expect((await ask({ where: `${name} > '\uffee'` })).rows.map(({ t }) => t)).toEqual(['😀']);
      }
    });

    test('very long text is kept, matched and grouped in full', async () => {
      const [one, two] = ['one', 'two'].map((end) => '😀'.repeat(200_000) + end);
      const ask = await fill(store, [{ t: one }, { t: two }, { t: two }, { t: 'short', list: [one] }]);
      const shorten = ({ rows }) => JSON.parse(JSON.stringify(rows).replaceAll(one, 'ONE').replaceAll(two, 'TWO'));
      expect(shorten(await ask({ by: ['t'], measures: { n: 'COUNT(*)', list: 'FIRST(list)' } }))).toEqual([
        { t: 'short', n: 1, list: ['ONE'] },
        { t: 'ONE', n: 1, list: null },
        { t: 'TWO', n: 2, list: null },
      ]);
      expect(shorten(await ask({ where: "t LIKE '%_n_'", fields: ['t'] }))).toEqual([{ t: 'ONE' }]);
      expect(shorten(await ask({ where: "t LIKE '%w%'", fields: ['t'], limit: 1 }))).toEqual([{ t: 'TWO' }]);
    });

    test('fields past the limit, or with too long a name, still show in records', async () => {
      const wide = Object.fromEntries(
        Array.from({ length: 1100 }, (_, index) => [`g${index % 50}.f${index}`, `${index}`]),
      );
      const record = { ['n'.repeat(60_000)]: 1, ...wide };
      const ask = await fill(store, [record]);
      expect((await ask()).rows).toEqual([{ _id: 'r0', _time: new Date(NOW).toISOString(), ...record }]);
      expect((await ask({ measures: { n: 'SUM(g0.f950)' } })).rows).toEqual([{ n: 950 }]);
    });
  });

  describe('large results', () => {
    const count = 70_000;
    let ask;
    beforeAll(async () => {
      ask = await fill(
        store,
        Array.from({ length: count }, (_, n) => ({ n, key: `k${n}`, tenth: n % 10, few: n % 1000 })),
      );
    });

    test('every group is there, past 65,535', async () => {
      const { rows } = await ask({ by: ['key', 'tenth'], measures: { n: 'SUM(n)' }, limit: limits.queryRowsMax });
      expect([rows.length, rows.reduce((sum, { n }) => sum + n, 0)]).toEqual([count, (count * (count - 1)) / 2]);
    });

    test('every record is there and counted, past 10,000', async () => {
      const { rows } = await ask({ fields: ['n'], orderBy: 'n DESC', where: 'n < 12000', limit: limits.queryRowsMax });
      expect([rows.length, rows.every(({ n }, index) => n === 11_999 - index)]).toEqual([12_000, true]);
      expect((await ask({ measures: { n: 'COUNT(*)' } })).rows).toEqual([{ n: count }]);
    });

    test('a long list or chain of conditions is answered', async () => {
      const numbers = Array.from({ length: 1500 }, (_, index) => index * 2);
      for (const where of [`n IN (${numbers})`, `n + 0 IN (${numbers})`, numbers.map((n) => `n=${n}`).join(' OR ')]) {
        expect((await ask({ where, to: NOW + 3000, measures: { n: 'COUNT(*)' } })).rows).toEqual([{ n: 1500 }]);
      }
    });

    test('distinct counts and percentiles are exact over few values, and else exact or marked', async () => {
      const measures = {
        few: 'COUNT(DISTINCT few)',
        mid: 'MEDIAN(few)',
        keys: 'COUNT(DISTINCT key)',
        high: 'PERCENTILE(n, 0.9)',
      };
      const { rows, estimates = [] } = await ask({ measures });
      for (const [name, exact] of Object.entries({ few: 1000, mid: 499.5, keys: count, high: 0.9 * (count - 1) })) {
        expect(Math.abs(rows[0][name] / exact - 1), name).toBeLessThan(estimates.includes(name) ? 0.03 : 1e-12);
      }
      expect(estimates.filter((name) => name === 'few' || name === 'mid')).toEqual([]);
    });
  });

  describe('aggregates', () => {
    test('over no values a count is 0 and the rest are NULL, which ranks last', async () => {
      const ask = await fill(store, [{ k: 'a' }, { k: 'b' }, { k: 'c', v: -5 }, { k: 'd', v: -1 }]);
      const measures = { n: 'COUNT(v)', sum: 'SUM(v)', mid: 'MEDIAN(v)', sd: 'STDDEV_POP(v)', last: 'LAST(v)' };
      expect((await ask({ where: "k = 'a'", measures })).rows).toEqual([
        { n: 0, sum: null, mid: null, sd: null, last: null },
      ]);
      const top = await ask({ by: ['k'], measures: { v: 'SUM(v)' }, orderBy: 'v DESC', limit: 1 });
      expect(top.rows).toEqual([{ k: 'd', v: -1 }]);
    });

    test('a spread stays accurate where large values lie close together', async () => {
      const ask = await fill(
        store,
        [1, 2, 3].map((step) => ({ v: 1e12 + step })),
      );
      expect((await ask({ measures: { v: 'VAR_SAMP(v)' } })).rows).toEqual([{ v: 1 }]);
    });

    test('what overflows is NULL, and spoils no other group', async () => {
      const ask = await fill(store, [
        { k: 'a', v: 1.5e308 },
        { k: 'a', v: 1e308 },
        { k: 'b', v: 2 },
      ]);
      const measures = { sum: 'SUM(v)', spread: 'VAR_POP(v)', squares: 'COUNT(v * v)', time: 'MAX(_time + v)' };
      expect((await ask({ by: ['k'], measures, orderBy: 'sum DESC' })).rows).toEqual([
        { k: 'b', sum: 2, spread: 0, squares: 1, time: new Date(NOW + 4).toISOString() },
        { k: 'a', sum: null, spread: null, squares: 0, time: null },
      ]);
    });

    test('days, pairs of days and weeks follow the local clock', async () => {
      const start = Date.parse('2026-10-22T23:00:00Z');
      const ask = await fill(
        store,
        Array.from({ length: 97 }, (_, hour) => ({ _time: new Date(start + hour * 3_600_000) })),
      );
      const hours = async (every) =>
        (await ask({ every, timeZone: 'Europe/London', measures: { n: 'COUNT(*)' } })).rows.map(
          ({ _time, n }) => `${_time.slice(5, 13)} ${n}`,
        );
      expect(await hours('1d')).toEqual(['10-22T23 24', '10-23T23 24', '10-24T23 25', '10-26T00 24']);
      expect(await hours('2d')).toEqual(['10-21T23 24', '10-23T23 49', '10-26T00 24']);
      expect(await hours('7d')).toEqual(['10-18T23 73', '10-26T00 24']);
    });
  });
}
