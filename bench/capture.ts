import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { SourceStatus } from '@/lib/calls/connectors';
import { POSTGRES, freshDatabase } from '@/processing/connectors/postgres/testing/database';
import { programsOfPostgres } from '@/scripts/services/postgres.mjs';
import { median, until, withServer } from './server';

const [ROWS, ROUNDS] = [300_000, 3];

const PAUSED = 'definitions/source/orders/paused';

const TABLE = `CREATE TABLE orders (id bigserial PRIMARY KEY, customer text, region text, channel text, sku text,
  quantity int, price numeric(10, 2), weight float8, paid boolean, placed timestamptz)`;

const load = (rowsEach: number): string => `DO $$ BEGIN
  SET synchronous_commit = off;
  FOR turn IN 1..${ROWS / rowsEach} LOOP
    INSERT INTO orders SELECT nextval('orders_id_seq'), 'customer-' || (turn * n % 50000), 'north', 'web', md5((turn + n)::text),
      n % 9, n % 5000 / 7.0, n / 3.0, n % 2 = 0, clock_timestamp() FROM generate_series(1, ${rowsEach}) AS n;
    COMMIT;
  END LOOP; END $$`;

async function rateOf(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (ROWS * 1000) / (performance.now() - began);
}

/** A backlog in Postgres's log, to durable events on a topic, against `pg_recvlogical` copying the same messages to a file. */
export async function capture(): Promise<void> {
  if (!POSTGRES) throw new Error('Run it as: npm run with-services -- --only postgres npm run bench capture');
  const [db, folder] = [await freshDatabase(), await mkdtemp(join(tmpdir(), 'streamgauge-bench-'))];
  const receive = join(await programsOfPostgres(new AbortController().signal), 'pg_recvlogical');
  await db.sql(`${TABLE}; CREATE PUBLICATION peer FOR TABLE orders`);
  const definitions = [
    { kind: 'connection', name: 'db', ...db.settings, password: { env: 'THEIRS' } },
    { kind: 'source', name: 'orders', type: 'postgres', connection: 'db', table: 'orders', topic: 'orders' },
  ];

  await withServer(
    async (server) => {
      const sent = async (): Promise<number> =>
        (await server.call<{ sources: SourceStatus[] }>('GET', 'sources')).sources[0].sent;
      await server.call('PUT', 'definitions', definitions.map((each) => JSON.stringify(each)).join('\n---\n'));
      await db.sql('INSERT INTO orders DEFAULT VALUES');
      await until(async () => (await sent()) === 1);

      console.log(`${ROWS} inserts of 10 columns, ${ROUNDS} rounds; median rows/s:`);
      for (const rowsEach of [1000, 1]) {
        const [ours, theirs]: number[][] = [[], []];
        for (let round = 0; round < ROUNDS; round++) {
          await server.call('PUT', PAUSED);
          await db.sql("SELECT pg_create_logical_replication_slot('peer', 'pgoutput')");
          await db.sql(load(rowsEach));
          await db.sql('CHECKPOINT');
          const [{ end }] = await db.sql('SELECT pg_current_wal_lsn() AS end');
          const options = [
            '--slot=peer',
            '--start',
            `--endpos=${end}`,
            '-oproto_version=1',
            '-opublication_names=peer',
          ];
          const file = join(folder, `${rowsEach}-${round}`);
          theirs.push(await rateOf(() => promisify(execFile)(receive, ['-d', db.url, '-f', file, ...options])));
          const goal = (await sent()) + ROWS;
          ours.push(
            await rateOf(() => server.call('DELETE', PAUSED).then(() => until(async () => (await sent()) === goal))),
          );
          await db.sql("SELECT pg_drop_replication_slot('peer')");
        }
        const [we, they] = [median(ours), median(theirs)];
        console.log(
          `  ${String(rowsEach).padStart(4)} to a transaction: change capture ${Math.round(we / 1000)}k, pg_recvlogical ${Math.round(they / 1000)}k; we reach ${(we / they).toFixed(2)}`,
        );
      }
    },
    { THEIRS: db.password, DATABASE_URL: '' },
  ).finally(() => Promise.all([db.drop(), rm(folder, { recursive: true })]));
}
