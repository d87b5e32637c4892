import { randomBytes } from 'node:crypto';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { Superseded, type Checkpoint, type CheckpointStore, type Checkpoints } from '../checkpoint-store';

const EVERYTHING = { from: '', to: '\u{d7ff}', limit: 1e6 };

const rowsOf = (rows: Record<string, string | null>): Checkpoint => ({ rows: new Map(Object.entries(rows)) });
const outboxOf = (sequence: number, ...bytes: number[]): Checkpoint['outbox'] => ({
  sequence,
  outputs: Uint8Array.from(bytes),
});
const byBytes = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

/** What every checkpoint store promises. `current` gives an empty one for each test. */
export function testCheckpointStore(current: () => CheckpointStore): void {
  let store: CheckpointStore;
  let owner: Checkpoints;

  async function start(id: string): Promise<Checkpoints> {
    await store.create(id, `about ${id}`);
    return store.take(id);
  }

  async function waiting(id: string): Promise<[number, number[]][]> {
    return (await store.read(id).outbox()).map(({ sequence, outputs }) => [sequence, [...outputs]]);
  }

  beforeEach(async () => {
    store = current();
    owner = await start('run');
  });

  test('a run is created once, and runs do not see each other', async () => {
    await owner.commit({ ...rowsOf({ a: '1' }), outbox: outboxOf(1, 7) });
    await store.create('run', 'again');
    const other = await start('run2');

    expect(await store.runs()).toEqual([
      { id: 'run', description: 'about run' },
      { id: 'run2', description: 'about run2' },
    ]);
    expect(await owner.get(['a'])).toEqual(['1']);
    expect([await other.get(['a']), await other.scan(EVERYTHING), await other.outbox()]).toEqual([[undefined], [], []]);
  });

  test('get answers each key in its place, whatever the text', async () => {
    const odd = ['', 'NULL', '{"a": "b\\\\"}', "it's, {so}", ' \n\t', '$1', '2024-05-17T15:59:00.000Z', 'é語'];
    await owner.commit({ rows: new Map(odd.map((text) => [text, text])) });
    await owner.commit(rowsOf({ emoji: '😀' }));

    expect(await owner.get(['none', ...odd, 'emoji', 'NULL'])).toEqual([undefined, ...odd, '😀', 'NULL']);
    expect(await owner.get([])).toEqual([]);
  });

  test('any commits leave what a sorted map would hold, however long and alike the keys', async () => {
    const stems = ['', 'k'.repeat(198), '語'.repeat(199), randomBytes(6000).toString('base64')];
    const ending = fc.string({ unit: fc.constantFrom(...'aAb_ |~\\"é語\u0001'), maxLength: 3 });
    const key = fc.tuple(fc.constantFrom(...stems), ending).map((parts) => parts.join(''));
    const commits = fc.array(fc.array(fc.tuple(key, fc.option(fc.string(), { freq: 3 })), { size: 'medium' }));
    const range = fc.record({ from: key, to: key, limit: fc.integer({ min: 1, max: 20 }), reverse: fc.boolean() });
    let runs = 0;

    const property = fc.asyncProperty(commits, fc.array(range), async (changes, ranges) => {
      const run = await start(`random${++runs}`);
      for (const rows of changes) await run.commit({ rows: new Map(rows) });

      const latest = new Map(changes.flat());
      expect(await run.get([...latest.keys()])).toEqual([...latest.values()].map((value) => value ?? undefined));
      const sorted = [...latest].filter(([, value]) => value !== null).sort(([a], [b]) => byBytes(a, b));
      for (const wanted of [{ ...EVERYTHING, reverse: false }, ...ranges]) {
        const inside = sorted.filter(([key]) => byBytes(key, wanted.from) >= 0 && byBytes(key, wanted.to) < 0);
        expect(await run.scan(wanted)).toEqual((wanted.reverse ? inside.reverse() : inside).slice(0, wanted.limit));
      }
    });
    await fc.assert(property, { numRuns: 30 });
  });

  test('outputs wait, oldest first, until they are delivered', async () => {
    const late = 2 ** 40;
    for (const outbox of [outboxOf(9, 0, 255), outboxOf(10), outboxOf(late, 92)])
      await owner.commit({ rows: new Map(), outbox });
    await owner.delivered(10);
    await owner.delivered(10);

    expect(await waiting('run')).toEqual([
      [9, [0, 255]],
      [late, [92]],
    ]);
    expect(await Promise.all([9, 10, late].map(owner.isDelivered))).toEqual([false, true, false]);
  });

  test('a large checkpoint comes back whole, and is dropped whole', async () => {
    const rows = new Map(Array.from({ length: 60_000 }, (_, index) => [`s|${index}`, `{"n":${index}}`]));
    // Part of a larger buffer, as an encoder gives it.
    const outputs = randomBytes(2 ** 22).subarray(5, -5);
    await owner.commit({ rows, outbox: { sequence: 1, outputs } });

    expect(await owner.get([...rows.keys()])).toEqual([...rows.values()]);
    expect(outputs.equals((await owner.outbox())[0].outputs)).toBe(true);
    await store.drop('run');
    expect(await (await start('run')).scan(EVERYTHING)).toEqual([]);
  });

  test('an earlier owner can change nothing', async () => {
    await owner.commit({ ...rowsOf({ a: '1', b: '1' }), outbox: outboxOf(1, 1) });
    const next = await store.take('run');

    const stale = { ...rowsOf({ a: '2', b: null, c: '2' }), outbox: outboxOf(2, 2) };
    await expect(owner.commit(stale)).rejects.toThrow(Superseded);
    await expect(owner.delivered(1)).rejects.toThrow(Superseded);
    expect(await next.get(['a', 'b', 'c'])).toEqual(['1', '1', undefined]);
    expect(await waiting('run')).toEqual([[1, [1]]]);
  });

  test('a dropped run is gone, and its owner cannot write to a new one of the same id', async () => {
    await owner.commit({ ...rowsOf({ a: '1' }), outbox: outboxOf(1, 1) });
    await store.drop('run');
    await store.drop('run');

    expect(await store.runs()).toEqual([]);
    await expect(store.take('run')).rejects.toThrow(Superseded);
    await expect(owner.delivered(1)).rejects.toThrow(Superseded);
    const next = await start('run');
    await expect(owner.commit(rowsOf({ a: '2' }))).rejects.toThrow(Superseded);
    expect([await next.scan(EVERYTHING), await next.outbox()]).toEqual([[], []]);
  });

  test('a reader never sees half a commit', async () => {
    const keys = Array.from({ length: 500 }, (_, index) => `k${index}`);
    const write = async (): Promise<void> => {
      for (let round = 0; round < 30; round++) await owner.commit({ rows: new Map(keys.map((k) => [k, `${round}`])) });
    };
    const read = async (): Promise<void> => {
      for (let values = new Set(); !values.has('29'); expect(values.size).toBe(1))
        values = new Set(await store.read('run').get(keys));
    };
    await Promise.all([write(), read()]);
  });
}
