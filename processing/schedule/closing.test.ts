import { expect, onTestFinished, test, vi } from 'vitest';
import { getDefinition } from '@/lib/control/catalogue';
import { storePaused } from '@/lib/control/paused';
import { freshControl } from '@/lib/control/testing/database';
import { DAY, HOUR, MINUTE, floorTo } from '@/lib/time/units';
import { startWorker } from '../testing/service';
import { APP, forecast, hour, iso, settledAt, statusOf, totals } from './testing/shop';

const control = freshControl();

/** The clock runs on from there. Timers keep real time. */
function setClock(time) {
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true, now: time });
  onTestFinished(() => void vi.useRealTimers());
}

test('a live silence closes its period, but not while an app upstream is paused', async () => {
  const start = floorTo(Date.now(), HOUR) + HOUR;
  setClock(start + MINUTE);
  const worker = await startWorker(control);
  const gate = '{ kind: app, name: gate, ingress: { topic: raw, time: at, egresses: [{ topic: sales }] } }';
  await worker.apply([gate, APP, forecast('backtest: 0')].join('\n---\n'));
  await worker.send(
    'raw',
    Array.from({ length: 40 }, (_, index) => ({ at: iso(start + 30_000 - (39 - index) * HOUR), n: 1 })),
  );
  await settledAt(worker, start);

  const pause = async (isPaused) => {
    await storePaused((await getDefinition('app', 'gate')).id, isPaused);
    await worker.calls.definitionsChanged();
  };
  await pause(true);
  vi.setSystemTime(start + HOUR + 2 * MINUTE);
  await expect.poll(() => statusOf(worker)).toMatchObject({ at: start, waiting: 'App “gate” is paused.' });
  await pause(false);
  await settledAt(worker, start + HOUR);
});

test('the hours that pass after an old file is loaded are no hours of nothing', async () => {
  setClock(Date.now());
  const worker = await startWorker(control);
  await worker.apply([APP, forecast('backtest: 0')].join('\n---\n'));
  await worker.send('sales', totals(0, 50));
  await settledAt(worker, hour(50));

  vi.setSystemTime(Date.now() + DAY);
  await worker.send('sales', totals(50, 51));
  await settledAt(worker, hour(51));
  vi.setSystemTime(Date.now() + DAY);
  const preview = await worker.calls.previewForecast((await getDefinition('forecast', 'demand')).definition);
  expect(preview.issued).toBe(hour(51));
});
