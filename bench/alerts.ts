import { setTimeout as sleep } from 'node:timers/promises';
import { chance, shape } from '@/lib/forecast/testing/series';
import { DAY, HOUR, MINUTE, SECOND, floorTo } from '@/lib/time/units';
import { withServer } from './server';

const [ALERTS, SERIES_EACH] = [10, 100];
const WATCHED_MINUTES = 2;
/** All that an alert by the minute goes through at first. */
const HISTORY_MS = 3 * DAY;

const APP = { kind: 'app', name: 'sales', ingress: { topic: 'sales', time: 'at', egresses: [{ dataset: 'sales' }] } };
const RULES = Array.from({ length: ALERTS }, (_, chain) => ({
  ...{ kind: 'alert', name: `chain-${chain}`, dataset: 'sales', measure: 'AVG(n)', where: `chain = ${chain}` },
  ...{ by: ['shop'], every: '1m', when: { type: 'unusual' } },
}));

/** The CPU time of the whole worker, queries, checkpoints and 50 events a second included, as it judges each minute. */
export function alerts(): Promise<void> {
  const { count } = chance(1);
  const salesAt = (time: number): object[] =>
    Array.from({ length: ALERTS * SERIES_EACH }, (_, shop) => ({
      ...{ at: new Date(time), chain: shop % ALERTS, shop: `s${shop}` },
      n: count(400 * shape(time)),
    }));

  return withServer(async (server) => {
    const send = (time: number): Promise<unknown> =>
      server.call('POST', 'topics/sales/events', JSON.stringify(salesAt(time)));
    const statuses = (): Promise<{ at: string | null; series: { watched: number } }[]> =>
      Promise.all(RULES.map(({ name }) => server.call<never>('GET', `alerts/${name}`)));
    const behindMs = async (): Promise<number> =>
      Date.now() - Math.min(...(await statuses()).map(({ at }) => Date.parse(at ?? '') || 0));
    const { token } = await server.call<{ token: string }>(
      'POST',
      'tokens',
      JSON.stringify({ name: 'bench', rights: ['inspect'] }),
    );
    async function cpuSeconds(): Promise<number> {
      const metrics = await (
        await fetch(`${server.url}/api/v1/metrics`, { headers: { authorization: `Bearer ${token}` } })
      ).text();
      return Number(/^streamgauge_worker_process_cpu_seconds_total (.*)$/m.exec(metrics)![1]);
    }
    const apply = (all: object[]): Promise<unknown> =>
      server.call('PUT', 'definitions', all.map((each) => JSON.stringify(each)).join('\n---\n'), 'application/yaml');

    await apply([APP]);
    for (let time = floorTo(Date.now() - HISTORY_MS, HOUR); time < Date.now(); time += HOUR) await send(time);
    await server.caughtUp('sales');
    const feed = setInterval(() => void send(Date.now()), 20 * SECOND);
    try {
      await apply(RULES);
      while ((await behindMs()) > MINUTE) await sleep(10 * SECOND);
      await sleep(MINUTE);
      const [before, start] = [await cpuSeconds(), Date.now()];
      await sleep(WATCHED_MINUTES * MINUTE);
      const share = ((await cpuSeconds()) - before) / ((Date.now() - start) / SECOND);
      const series = (await statuses()).reduce((sum, each) => sum + each.series.watched, 0);
      console.log(
        `${series} series in ${ALERTS} alerts, judged each minute: ${(100 * share).toFixed(1)}% of a core. ` +
          `The last period judged ended ${Math.round((await behindMs()) / SECOND)} s ago.`,
      );
    } finally {
      clearInterval(feed);
    }
  });
}
