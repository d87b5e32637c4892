import { setTimeout as sleep } from 'node:timers/promises';
import { type CDPSession, chromium } from '@playwright/test';
import config from '../playwright.config';
import { type BenchServer, median, withServer } from './server';

const MINUTES = Number(process.env.BENCH_MINUTES ?? 10);
const EVENTS_PER_SECOND = Number(process.env.BENCH_EVENTS_PER_SECOND ?? 200);
const [POSTS_PER_SECOND, SAMPLES_PER_MINUTE, SECONDS_PER_SCREEN] = [2, 3, 5];

const DEFINITIONS = `
kind: app
name: tills
ingress: { topic: tills, egresses: [{ dataset: sales }] }
---
kind: dashboard
name: takings
dataset: sales
range: 15m
tiles:
  - { type: kpi, title: Sales, measure: COUNT(*), width: 6 }
  - { type: kpi, title: Revenue, measure: SUM(amount), width: 6 }
  - { type: timeseries, title: By region, measure: SUM(amount), split: region }
  - { type: breakdown, title: Regions, measure: SUM(amount), by: region }
---
kind: dashboard
name: staff
dataset: sales
range: 15m
tiles:
  - { type: leaderboard, title: Sellers, measure: SUM(amount), by: seller, width: 6 }
  - { type: histogram, title: Amounts, field: amount, width: 6 }
  - { type: table, title: Latest }
`;

const below = (limit: number): number => Math.floor(Math.random() * limit);

async function sendUntil(server: BenchServer, signal: AbortSignal): Promise<number> {
  const began = Date.now();
  let sent = 0;
  while (!signal.aborted) {
    const due = Math.ceil(((Date.now() - began + 1) / 1000) * EVENTS_PER_SECOND) - sent;
    const events = Array.from({ length: due }, () => ({
      region: `Region ${below(6)}`,
      seller: `Seller ${below(40)}`,
      amount: 1 + below(200),
    }));
    await server.call('POST', 'topics/tills/events', JSON.stringify(events));
    sent += due;
    await sleep(1000 / POSTS_PER_SECOND);
  }
  return sent;
}

type Usage = Record<'heapMb' | 'nodes' | 'listeners', number>;

async function measure(session: CDPSession): Promise<Usage> {
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  return { heapMb: usedSize / 2 ** 20, nodes, listeners: jsEventListeners };
}

/** A wall that turns between two dashboards while events arrive: does its page grow? */
export async function wall(): Promise<void> {
  await withServer(async (server) => {
    await server.call('PUT', 'definitions', DEFINITIONS, 'application/yaml');
    const link = { name: 'Benchmark', dashboards: ['takings', 'staff'], seconds: SECONDS_PER_SCREEN };
    const { path } = await server.call<{ path: string }>('POST', 'wall/links', JSON.stringify(link));

    const browser = await chromium.launch(config.use?.launchOptions);
    const stopping = new AbortController();
    const sending = sendUntil(server, stopping.signal);
    try {
      const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
      const session = await page.context().newCDPSession(page);
      await page.goto(server.url + path);
      // Read with no locator, since Playwright's own script would hold on to the nodes that it has seen.
      const salesShown = (): Promise<string | undefined> =>
        page.evaluate(() => document.querySelector<HTMLDataElement>('[aria-label=Sales] data')?.value);
      async function untilSales(isShown: boolean): Promise<void> {
        while (((await salesShown()) !== undefined) !== isShown) await sleep(200);
      }

      console.log(
        `${EVENTS_PER_SECOND} events/s, a new screen every ${SECONDS_PER_SCREEN} s; medians of ${SAMPLES_PER_MINUTE} samples:`,
      );
      console.log('  minute  heap after GC  DOM nodes  listeners  sales shown');
      const began = Date.now();
      for (let minute = 1; minute <= MINUTES; minute++) {
        const samples: (Usage & { sales?: string })[] = [];
        for (let sample = 1; sample <= SAMPLES_PER_MINUTE; sample++) {
          await sleep(Math.max(0, began + (minute - 1 + sample / SAMPLES_PER_MINUTE) * 60_000 - Date.now() - 10_000));
          // Always just after the same screen has come up, so that samples can be compared.
          await untilSales(false);
          await untilSales(true);
          await sleep(1000);
          samples.push({ sales: await salesShown(), ...(await measure(session)) });
        }
        const [heap, nodes, listeners] = (['heapMb', 'nodes', 'listeners'] as const).map((key) =>
          median(samples.map((each) => each[key])),
        );
        const cells = [
          [minute, 8],
          [`${heap.toFixed(2)} MB`, 15],
          [nodes, 11],
          [listeners, 11],
          [samples.at(-1)?.sales, 13],
        ] as const;
        console.log(cells.map(([value, width]) => String(value).padStart(width)).join(''));
      }
    } finally {
      stopping.abort();
      await browser.close();
      console.log(`  ${await sending} events sent`);
    }
  });
}
