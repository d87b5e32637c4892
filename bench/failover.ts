import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { median, streamgauge, withServer } from './server';

const ROUNDS = 3;

/** Its two shards are on different workers, so it stalls when either is lost. */
const APP = `
kind: app
name: failover
parallelism: 2
ingress: { topic: failover }
contexts:
  - name: account
    key: { account: account }
    operations: [{ name: count, egresses: [{ dataset: failover }] }]
`;

/** From `kill -9` of one of two workers until events sent after it show in queries. */
export async function failover(): Promise<void> {
  if (!process.env.DATABASE_URL) throw new Error('Run this as: npm run with-services -- npm run bench -- failover');
  const prefix = `bench-${randomUUID().slice(0, 8)}`;
  const env = { STREAMGAUGE_PREFIX: prefix, DATABASE_URL: `${process.env.DATABASE_URL}?schema=${prefix}` };
  const events = JSON.stringify(Array.from({ length: 10_000 }, (_, account) => ({ account })));
  const seconds: number[] = [];
  await withServer(async (server) => {
    const sendAndWait = (): Promise<void> =>
      server.call('POST', 'topics/failover/events', events).then(() => server.caughtUp('failover'));
    await server.call('PUT', 'definitions', APP, 'application/yaml');
    for (let round = 0; round < ROUNDS; round++) {
      const worker = streamgauge(['worker'], env);
      // Long enough to start and take its share. If it had not, there would be no stall, and the check below fails.
      await sleep(10_000);
      await sendAndWait();
      worker.kill('SIGKILL');
      const began = performance.now();
      await sendAndWait();
      seconds.push((performance.now() - began) / 1000);
    }
  }, env);
  if (Math.min(...seconds) < 5) throw new Error('The worker that was killed had no work.');
  console.log(
    `Failover: median ${median(seconds).toFixed(1)} s, of ${seconds.map((each) => each.toFixed(1)).join(', ')}`,
  );
}
