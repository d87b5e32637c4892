// Times checkpoints on the Postgres in DATABASE_URL, in a schema that it makes and drops.
import { randomBytes, randomUUID } from 'node:crypto';
import { closeControl, control, migrateControl, openControl } from '@/lib/control/database';
import { PostgresCheckpoints } from '@/processing/checkpoints/postgres';

const ROUNDS = 5;
const QUICK_ROUNDS = 1000;

async function time(work: string, rounds: number, run: (round: number) => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    await run(round);
    times.push(performance.now() - start);
  }
  console.log(`${work}: ${times.sort((a, b) => a - b)[Math.floor(rounds / 2)].toFixed(1)} ms`);
}

function randomRows(length: number): Map<string, string> {
  const summary = (number: number): string =>
    JSON.stringify({ number, states: [number, 'line', 12.5, 'Northern region'], time: Date.now(), status: 'open' });
  return new Map(Array.from({ length }, (_, number) => [`s0||${randomUUID()}`, summary(number)]));
}

const schema = `bench_${Date.now()}`;
const url = new URL(process.env.DATABASE_URL!);
url.searchParams.set('schema', schema);
await openControl('', url.href);
await migrateControl();
try {
  const store = new PostgresCheckpoints();
  await store.create('run', '');
  const run = await store.take('run');
  const [one, many] = [randomRows(1), Array.from({ length: ROUNDS }, () => randomRows(50_000))];
  const [small, large] = [randomBytes(300), randomBytes(4 * 2 ** 20)];

  await time('Commit one row and a small outbox', QUICK_ROUNDS, (round) =>
    run.commit({ rows: one, outbox: { sequence: ROUNDS + round, outputs: small } }),
  );
  await time('Commit 50,000 new rows and a 4 MB outbox', ROUNDS, (round) =>
    run.commit({ rows: many[round], outbox: { sequence: round, outputs: large } }),
  );
  await time('Commit 50,000 changed rows', ROUNDS, (round) => run.commit({ rows: many[round] }));
  await time('Read 50,000 rows by key', ROUNDS, (round) => run.get([...many[round].keys()]));
  await time('Find the first of 250,000 rows', QUICK_ROUNDS, () => run.scan({ from: 's', to: 't', limit: 1 }));
} finally {
  await control().$executeRawUnsafe(`DROP SCHEMA ${schema} CASCADE`);
  await closeControl();
}
