import { describe, expect, test } from 'vitest';
import { deleteDefinitions } from '@/lib/control/catalogue';
import { freshControl } from '@/lib/control/testing/database';
import { describeOnPostgres } from '@/lib/control/testing/postgres';
import { MINUTE } from '@/lib/time/units';
import { serviceInfo } from '@/scripts/services/index.mjs';
import { KAFKA, describeOnKafka, startWorker } from '../testing/service';
import { APP, forecast, hour, iso, settledAt, statusOf, stored, totals } from './testing/shop';

const READER = `
kind: app
name: reader
ingress: { topic: predictions, egresses: [{ dataset: predictions }] }`;

const file = (...documents) => documents.join('\n---\n');
const waitsFor = (worker, why) => expect.poll(() => statusOf(worker), { interval: 25 }).toMatchObject({ waiting: why });

function suite(env) {
  const control = freshControl();

  test('forecasts are issued once, and neither later data nor a restart changes one', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(file(APP, READER, forecast('backtest: 6\negresses: [{ topic: predictions }]')));
    await waitsFor(worker, 'Dataset “sales” has no records yet.');

    await worker.send('sales', totals(0, 100), { file: { id: 'old', more: true } });
    await waitsFor(worker, 'App “sales” is loading history.');
    expect(await stored(worker)).toEqual([]);
    await worker.send('sales', totals(100, 200), { file: { id: 'old', more: false } });
    await settledAt(worker, hour(200));
    const first = await stored(worker);
    expect(first).toHaveLength(7 * 3);
    expect(first.filter(({ backtest }) => !backtest).map(({ _time, issued, lead }) => [_time, issued, lead])).toEqual(
      [1, 2, 3].map((lead) => [iso(hour(199 + lead)), iso(hour(200)), lead]),
    );

    await worker.restart();
    // A late correction, then three more hours at another level.
    await worker.send('sales', [...totals(190, 200, 9), ...totals(200, 203, 9)]);
    await settledAt(worker, hour(203));
    expect(await stored(worker, `issued <= '${iso(hour(200))}'`)).toEqual(first);
    const moments = await worker.rows('demand.forecast', { by: ['issued', 'backtest'], measures: { n: 'COUNT(*)' } });
    expect(moments.slice(-4)).toEqual(
      [false, true, true, false].map((backtest, index) => ({ issued: iso(hour(200 + index)), backtest, n: 3 })),
    );
    expect(await worker.calls.forecastReport('demand', { only: 'issued' })).toMatchObject({ overall: { count: 3 } });
    await worker.caughtUp('reader');
    expect(await worker.rows('predictions', { by: ['issued'], measures: { n: 'COUNT(*)' } })).toEqual(
      [200, 203].map((count) => ({ issued: iso(hour(count)), n: 3 })),
    );
  });
}

describe('the scheduler', () => suite({}));
describeOnPostgres('the scheduler', () =>
  describeOnKafka('with OpenSearch if it is there', () =>
    suite({ KAFKA_BROKERS: KAFKA, OPENSEARCH_URL: serviceInfo('opensearch')?.address ?? '' }),
  ),
);

describe('a forecast', () => {
  const control = freshControl();

  test('is backtested as it would have been issued, whatever came later', async () => {
    const worker = await startWorker(control);
    await worker.apply(file(APP, forecast('backtest: 0')));
    await worker.send('sales', totals(0, 200));
    await settledAt(worker, hour(200));
    const issued = await stored(worker);

    await deleteDefinitions([{ kind: 'forecast', name: 'demand' }]);
    await worker.send('sales', totals(200, 205, 30));
    await worker.caughtUp('sales');
    // The scheduler's last look at the app may be from before that.
    await worker.restart();
    await worker.apply(forecast('backtest: 8'));
    await settledAt(worker, hour(205));
    expect(await stored(worker, `issued = '${iso(hour(200))}'`)).toEqual(
      issued.map((row) => ({ ...row, backtest: true })),
    );
  });

  test('says that history is short, leaves out an unfinished hour, and backtests history that comes later', async () => {
    const worker = await startWorker(control);
    await worker.apply(file(APP, forecast('backtest: 5')));
    const unfinished = [10, 11].map((minutes) => ({ at: iso(hour(202) + minutes * MINUTE), n: 1 }));
    await worker.send('sales', [...totals(200, 202), ...unfinished]);
    await settledAt(worker, hour(202));
    expect((await statusOf(worker)).state).toMatchObject({ series: 0, short: { have: 2 } });
    expect(await stored(worker)).toEqual([]);

    await worker.send('sales', totals(0, 200));
    await expect.poll(() => stored(worker)).toHaveLength(6 * 3);
    await settledAt(worker, hour(202));
    expect((await statusOf(worker)).state).toMatchObject({ series: 1 });
  });

  test('goes on sending when an edit that began it afresh is undone', async () => {
    const worker = await startWorker(control);
    const sending = forecast('backtest: 0\negresses: [{ topic: predictions }]');
    await worker.apply(file(APP, READER));
    await worker.send('sales', totals(0, 200));
    for (const [edits, measure] of ['SUM(n)', 'MAX(n)', 'SUM(n)'].entries()) {
      await worker.apply(sending.replace('SUM(n)', measure));
      await expect.poll(() => worker.calls.appStatus('reader')).toMatchObject({ received: 3 * (edits + 1) });
    }
  });

  test('keeps what it issued through an edit of its recipe, and starts afresh for another measure', async () => {
    const worker = await startWorker(control);
    await worker.apply(file(APP, forecast('backtest: 2\nby: [shop]')));
    await worker.send('sales', [...totals(0, 200, 1, { shop: 'a' }), ...totals(0, 200, 10, { shop: "b's" })]);
    await settledAt(worker, hour(200));
    const issued = await stored(worker, 'NOT backtest');
    const [a, b] = ['a', "b's"].map((shop) => issued.find((row) => row.shop === shop && row.lead === 1).forecast);
    expect(b / a).toBeCloseTo(10, 0);

    await worker.apply(forecast('backtest: 2\nby: [shop]').replace('horizon: 3', 'horizon: 4'));
    await expect.poll(() => stored(worker, 'backtest')).toHaveLength(2 * 2 * 4);
    expect(await stored(worker, 'NOT backtest')).toEqual(issued);

    await worker.apply(forecast('backtest: 0').replace('SUM(n)', 'SUM(m)'));
    await expect
      .poll(() => statusOf(worker))
      .toMatchObject({ error: expect.stringContaining('No record has a field “m”') });
    expect(await stored(worker)).toEqual([]);
  });
});
