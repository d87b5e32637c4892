import pg from 'pg';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { deleteDefinitions } from '@/lib/control/catalogue';
import { freshControl } from '@/lib/control/testing/database';
import { sourceSchema } from '@/lib/definitions/source';
import { limits } from '@/lib/limits';
import { KAFKA, startWorker } from '../../testing/service';
import { BuiltInLog } from '../../topics/built-in/log';
import { Feed } from '../feed';
import { KafkaLog } from '../kafka/log';
import { failAt, watchAppends } from '../testing/faults';
import { POSTGRES, freshDatabase } from './testing/database';

describe.skipIf(!POSTGRES)('change capture', () => {
  const control = freshControl();
  let db, worker;
  beforeEach(async () => {
    db = await freshDatabase();
    const usual = { ...limits };
    Object.assign(limits, { captureReportMs: 100, captureCheckMs: 100, slotDropRetryMs: 100, sourceFactsMs: 1 });
    return () => Object.assign(limits, usual);
  });
  afterEach(async () => {
    await worker?.stop();
    vi.restoreAllMocks();
    await db.drop();
  });

  const connection = (more = {}) => ({
    kind: 'connection',
    name: 'db',
    ...db.settings,
    password: { env: 'THEIRS' },
    ...more,
  });
  const source = (more = {}) => ({
    kind: 'source',
    name: 'rows',
    type: 'postgres',
    connection: 'db',
    table: 't',
    topic: 'rows',
    ...more,
  });
  const apply = (...definitions) => worker.apply(definitions.map((each) => JSON.stringify(each)).join('\n---\n'));
  const status = () => worker.calls.sourceStatus('rows');
  const trial = (more = {}) => worker.calls.testSource(sourceSchema.parse(source(more)));
  const sent = (count) => expect.poll(status, { interval: 20 }).toMatchObject({ sent: count, state: 'running' });
  async function start(env = {}) {
    worker = await startWorker(control, { ...env, THEIRS: db.password });
    await apply(connection());
  }
  async function capture(more = {}) {
    const { events } = watchAppends();
    await start();
    await apply(source(more));
    await expect.poll(db.slots).toMatchObject([{ active: true, confirmed_flush_lsn: expect.any(String) }]);
    return events;
  }
  const brief = (events) => events.map(({ _table, _committed, ...rest }) => rest);

  test('every type reads the same in the snapshot and the log, whatever the zones of the server and of this process', async () => {
    const values = {
      id: ['bigint PRIMARY KEY', '1', 1],
      big: ['bigint', '-9007199254740993', '-9007199254740993'],
      price: ['numeric(30, 18)', '19.99', 19.99],
      fine: ['numeric', '0.12345678901234567891', '0.12345678901234567891'],
      odd: [
        'float8[]',
        '{NaN,-Infinity,1e-7,0.30000000000000004,NULL}',
        ['NaN', '-Infinity', 1e-7, 0.30000000000000004, null],
      ],
      yes: ['boolean', 'yes', true],
      day: ['date', '2026-03-01', '2026-03-01'],
      local: ['timestamp', '2026-03-01 00:30:00.123456', '2026-03-01T00:30:00.123456'],
      at: ['timestamptz', '2026-03-01 00:30:00+02', '2026-02-28T22:30:00Z'],
      never: ['timestamptz', 'infinity', 'infinity'],
      took: ['interval', '1 day 2 hours', 'P1DT2H'],
      note: ['text', '\uFEFF"é"\n\\😀', '\uFEFF"é"\n\\😀'],
      empty: ['text', '', ''],
      nothing: ['text', null, null],
      doc: ['json', '{"a":\n [1, "x\\n"]}', { a: [1, 'x\n'] }],
      tags: [
        'text[]',
        '{{"a,b","NULL"},{NULL,""}}',
        [
          ['a,b', 'NULL'],
          [null, ''],
        ],
      ],
      stars: ['stars', '4', 4],
    };
    const columns = Object.entries(values);
    await db.sql(`ALTER DATABASE ${db.name} SET TimeZone = 'Asia/Kathmandu'; ALTER DATABASE ${db.name} SET DateStyle = 'German';
      CREATE DOMAIN stars AS int; CREATE SCHEMA "Odd one";
      CREATE TABLE "Odd one"."T""x" (${columns.map(([name, [type]]) => `${name} ${type}`)},
        twice int GENERATED ALWAYS AS (stars * 2) STORED, _change text DEFAULT 'own', hash text DEFAULT 'secret')`);
    const insert = (id) =>
      db.sql(`INSERT INTO "Odd one"."T""x" VALUES (${columns.map((_, at) => `$${at + 1}`)})`, [
        id,
        ...columns.slice(1).map(([, [, text]]) => text),
      ]);
    await insert(1);
    const settings = { table: '"Odd one"."T""x"', omit: ['hash'] };
    const events = await capture(settings);
    await insert(2);

    const row = {
      ...Object.fromEntries(columns.map(([name, [, , json]]) => [name, json])),
      ...{ twice: 8, __change: 'own', _table: 'Odd one.T"x', _committed: expect.stringMatching(/^20.*Z$/) },
    };
    await expect
      .poll(() => events)
      .toEqual([
        { ...row, _change: 'snapshot', isHistory: true },
        { ...row, id: 2, _change: 'insert' },
      ]);
    expect((await trial(settings)).samples).toEqual([1, 2].map((id) => ({ ...row, id, _change: 'snapshot' })));
  });

  test('updates, deletes, new keys, large values, new columns and truncates', async () => {
    await db.sql(
      'CREATE TABLE t (id int PRIMARY KEY, n int, body text); ALTER TABLE t ALTER body SET STORAGE EXTERNAL',
    );
    const events = await capture();
    const body = 'x'.repeat(9000);
    await db.sql(`INSERT INTO t VALUES (1, 1, '${body}'); UPDATE t SET n = NULL; UPDATE t SET id = 2`);
    await sent(4);
    await db.sql(`DELETE FROM t;
      ALTER TABLE t REPLICA IDENTITY FULL, ADD more int DEFAULT 7;
      INSERT INTO t VALUES (3, 1, '${body}'); UPDATE t SET n = 2; UPDATE t SET id = 4; TRUNCATE t;
      INSERT INTO t VALUES (5, 1, repeat('é', 600000))`);
    await db.sql('BEGIN; INSERT INTO t VALUES (6); ROLLBACK');
    await expect
      .poll(() => brief(events))
      .toEqual([
        { _change: 'insert', id: 1, n: 1, body },
        { _change: 'update', id: 1, n: null },
        { _change: 'delete', id: 1 },
        { _change: 'insert', id: 2, n: null, body },
        { _change: 'delete', id: 2 },
        { _change: 'insert', id: 3, n: 1, body, more: 7 },
        { _change: 'update', id: 3, n: 2, body, more: 7 },
        { _change: 'delete', id: 3, n: 2, body, more: 7 },
        { _change: 'insert', id: 4, n: 2, body, more: 7 },
        { _change: 'truncate' },
        { _change: 'insert', id: 5, n: 1, more: 7, _tooLarge: ['body'] },
      ]);
    expect((await status()).warnings.join()).toMatch(/max_slot_wal_keep_size.*REPLICA IDENTITY FULL/);
  });

  for (const [name, Log, env] of [
    ['the built-in log', BuiltInLog, {}],
    ['Kafka', KafkaLog, { KAFKA_BROKERS: KAFKA }],
  ])
    test.skipIf(name === 'Kafka' && !KAFKA)(
      `no gap and no repeat through crashes, with memory bounded, on ${name}`,
      async () => {
        Object.assign(limits, { captureHeldBytes: 50_000, topicBatchBytes: 50_000 });
        await db.sql(
          "CREATE TABLE t (id serial PRIMARY KEY, pad text); INSERT INTO t (pad) SELECT repeat('x', 100) FROM generate_series(1, 4000)",
        );
        await start(env);
        const isOurs = (topic) => topic === 'rows';
        const crashes = [failAt(Feed.prototype, 'stage', [2]), failAt(Log.prototype, 'append', [3, 9, 25], isOurs)];
        let isWriting = true;
        const writing = (async () => {
          // Commits that follow each other at once, where a place that is one byte off loses the second.
          while (isWriting)
            await db.sql('DO $$ BEGIN FOR i IN 1..20 LOOP INSERT INTO t DEFAULT VALUES; COMMIT; END LOOP; END $$');
        })();
        await apply(source(), { kind: 'app', name: 'all', ingress: { topic: 'rows', egresses: [{ dataset: 'all' }] } });
        await expect.poll(() => crashes.map(({ failures }) => failures)).toEqual([1, 3]);
        await worker.restart();
        isWriting = false;
        await writing;

        const inLargeOne = failAt(Feed.prototype, 'stage', [3]);
        await db.sql("INSERT INTO t (pad) SELECT repeat('x', 100) FROM generate_series(1, 6000)");
        const [all] = await db.sql('SELECT count(*)::int AS rows, count(*)::int AS ids, sum(id)::int AS sum FROM t');
        await sent(all.rows);
        await expect
          .poll(() => worker.rows('all', { measures: { rows: 'COUNT(*)', ids: 'COUNT(DISTINCT id)', sum: 'SUM(id)' } }))
          .toEqual([all]);
        expect(inLargeOne.failures).toBe(1);
        // One read of the socket may come on top of the limit.
        expect(Math.max(...Feed.prototype.stage.mock.calls.map(([lines]) => lines.length))).toBeLessThan(3000);
        expect(await db.slots()).toHaveLength(1);
      },
    );

  test('Postgres is told only of what is stored, is kept from hanging up, and may forget other tables’ log', async () => {
    await db.sql(`CREATE TABLE t (id int PRIMARY KEY); CREATE TABLE other (n int)`);
    const events = await capture();
    const isPast = async (lsn) =>
      (
        await db.sql(
          'SELECT confirmed_flush_lsn >= $1 AS is FROM pg_replication_slots WHERE database = current_database()',
          [lsn],
        )
      )[0].is;
    const write = (text) =>
      db.sql(text).then(async () => (await db.sql('SELECT pg_current_wal_flush_lsn() AS lsn'))[0].lsn);
    const afterOther = await write('INSERT INTO other SELECT generate_series(1, 1000)');
    await expect.poll(() => isPast(afterOther)).toBe(true);

    let open;
    const gate = new Promise((resolve) => (open = resolve));
    const { release } = Feed.prototype;
    const held = vi.spyOn(Feed.prototype, 'release').mockImplementation(async function (given) {
      if (given.lines?.length) await gate;
      return release.call(this, given);
    });
    const afterOurs = await write('INSERT INTO t VALUES (1)');
    await expect.poll(() => held.mock.calls.some(([{ lines }]) => lines?.length)).toBe(true);
    const reply = async () =>
      (
        await db.sql(
          'SELECT reply_time FROM pg_stat_replication JOIN pg_replication_slots ON pid = active_pid WHERE database = current_database()',
        )
      )[0]?.reply_time.getTime();
    const since = Date.now();
    await expect.poll(reply).toBeGreaterThan(since + 300);
    expect(await isPast(afterOurs)).toBe(false);
    open();
    await expect.poll(() => isPast(afterOurs)).toBe(true);

    await db.sql(
      'SELECT pg_terminate_backend(active_pid) FROM pg_replication_slots WHERE database = current_database(); INSERT INTO t VALUES (2)',
    );
    await expect.poll(() => events.map(({ id }) => id)).toEqual([1, 2]);
    expect((await status()).facts).toContainEqual({
      label: 'Log held by its slot',
      value: expect.any(Number),
      unit: 'bytes',
    });
  });

  test('what would harm the owner, or be captured only in part, is refused with its fix, and nothing is made', async () => {
    const role = `${db.name}_reader`;
    await db.sql(`CREATE TABLE t (n int); INSERT INTO t VALUES (1);
      CREATE TABLE deferred (id int PRIMARY KEY DEFERRABLE); CREATE VIEW seen AS SELECT 1;
      CREATE TABLE virtual (n int, m int GENERATED ALWAYS AS (n) VIRTUAL); ALTER TABLE virtual REPLICA IDENTITY FULL;
      CREATE TABLE parts (id int PRIMARY KEY) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF parts DEFAULT;
      ALTER TABLE part REPLICA IDENTITY NOTHING; CREATE TABLE good (id int PRIMARY KEY, email text);
      CREATE ROLE ${role} LOGIN PASSWORD ${pg.escapeLiteral(db.password)}`);
    await start();
    await apply(source());
    expect(await status()).toMatchObject({
      state: 'retrying',
      error: expect.stringContaining('ALTER TABLE t REPLICA IDENTITY FULL'),
    });
    await db.sql('UPDATE t SET n = 2');
    for (const [settings, cause] of [
      [{ table: 'deferred' }, 'no primary key that can serve'],
      [{ table: 'virtual' }, 'virtual generated column'],
      [{ table: 'parts' }, 'ALTER TABLE part REPLICA'],
      [{ table: 'seen' }, 'not a table'],
      [{ table: 'goood' }, /no table goood.*good/],
      [{ table: 'good', omit: ['emial'] }, /no column “emial”.*email/],
      [{ table: 'good', publication: 'none' }, 'no publication'],
    ])
      await expect(trial(settings)).rejects.toThrow(cause);
    expect(await trial({ insertsOnly: true })).toMatchObject({ samples: [{ n: 2 }] });
    expect(await db.leftovers()).toEqual([]);

    vi.stubEnv('PGPASSWORD', db.password);
    await expect(worker.calls.testConnection(connection({ password: undefined }))).rejects.toThrow(
      'asks for a password',
    );
    await expect(worker.calls.testConnection(connection({ tls: 'verify' }))).rejects.toThrow('tls: off');
    expect((await worker.calls.testConnection(connection())).found).toContain('ready for change capture');

    // Each refusal's own fix leads to the next, and then to a capture by a role that owns nothing.
    await apply(connection({ user: role }));
    await db.sql('ALTER TABLE good ENABLE ROW LEVEL SECURITY');
    for (const step of ['REPLICATION', 'GRANT SELECT', 'BYPASSRLS', 'CREATE PUBLICATION']) {
      const { message } = await trial({ table: 'good' }).catch((error) => error);
      expect(message).toContain(step);
      await db.sql(/(ALTER|GRANT|CREATE) .*;/.exec(message)[0]);
    }
    await db.sql('ALTER PUBLICATION streamgauge ADD TABLE t; INSERT INTO good VALUES (1)');
    await apply(source({ table: 'good', publication: 'streamgauge' }));
    await sent(1);
    await db.sql('INSERT INTO t VALUES (3); INSERT INTO good VALUES (2)');
    await sent(2);
    await deleteDefinitions([{ kind: 'source', name: 'rows' }]).then(worker.calls.definitionsChanged);
    await expect.poll(db.leftovers).toEqual(['streamgauge']);
  });

  test('a dataset with a key stays equal to the table', async () => {
    await db.sql(`CREATE TABLE t (id int PRIMARY KEY, n int, body text); ALTER TABLE t ALTER body SET STORAGE EXTERNAL;
      INSERT INTO t SELECT id, id, repeat(md5(id::text), 100) FROM generate_series(1, 20) AS id`);
    await capture();
    await apply({ kind: 'app', name: 'copy', ingress: { topic: 'rows', egresses: [{ dataset: 'copy', key: 'id' }] } });
    await sent(20);
    await db.sql(`UPDATE t SET n = n + 1; DELETE FROM t WHERE id % 5 = 0; UPDATE t SET id = id + 100 WHERE id % 3 = 0;
      UPDATE t SET body = NULL WHERE id = 1; INSERT INTO t VALUES (5, 0, 'again')`);
    await expect
      .poll(() => worker.rows('copy', { orderBy: 'id' }))
      .toMatchObject(await db.sql('SELECT * FROM t ORDER BY id'));
  });

  test('it lets go of a table that loses its key, never hides a gap, and starts again when told', async () => {
    await db.sql('CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1)');
    const events = await capture();
    await sent(1);
    await db.sql('ALTER TABLE t DROP CONSTRAINT t_pkey');
    await expect
      .poll(status)
      .toMatchObject({ state: 'stopped', error: expect.stringContaining('let go of the table') });
    await db.sql('UPDATE t SET id = 2; ALTER TABLE t ADD PRIMARY KEY (id)');
    await worker.restart();
    await expect.poll(status).toMatchObject({ state: 'stopped', error: expect.stringMatching(/is gone.*generation/) });
    await apply(source({ generation: 2 }));
    await expect
      .poll(() => events.map(({ _change, id }) => [_change, id]))
      .toEqual([
        ['snapshot', 1],
        ['truncate', undefined],
        ['snapshot', 2],
      ]);
  });

  test('its slot goes when it is pointed elsewhere or deleted, even with its connection and while Postgres is down', async () => {
    await db.sql(`CREATE TABLE t (id int PRIMARY KEY); INSERT INTO t VALUES (1);
      CREATE TABLE parts (id int PRIMARY KEY) PARTITION BY RANGE (id); CREATE TABLE part PARTITION OF parts DEFAULT; INSERT INTO parts VALUES (7)`);
    const events = await capture();
    await sent(1);
    const first = await db.leftovers();
    await apply(source({ table: 'a slip' }));
    await db.sql('INSERT INTO t VALUES (2)');
    await apply(source(), connection({ host: 'localhost' }));
    await sent(2);
    expect(await db.leftovers()).toEqual(first);

    await apply(source({ table: 'parts' }));
    await sent(4);
    await db.sql('DELETE FROM part');
    await expect
      .poll(() => events.slice(3))
      .toMatchObject([
        { _change: 'snapshot', id: 7 },
        { _change: 'delete', id: 7, _table: 'public.parts' },
      ]);
    await expect
      .poll(db.leftovers)
      .toEqual([expect.not.stringContaining(first[0]), expect.not.stringContaining(first[0])]);

    await db.administer(`ALTER DATABASE ${db.name} ALLOW_CONNECTIONS false`);
    await deleteDefinitions([
      { kind: 'source', name: 'rows' },
      { kind: 'connection', name: 'db' },
    ]).then(worker.calls.definitionsChanged);
    await expect
      .poll(worker.calls.leftSlots)
      .toMatchObject([{ connection: 'db', error: expect.stringContaining('Cannot connect') }]);
    await worker.restart();
    await db.administer(`ALTER DATABASE ${db.name} ALLOW_CONNECTIONS true`);
    await expect.poll(db.leftovers).toEqual([]);
    await expect.poll(worker.calls.leftSlots).toEqual([]);
  });
});
