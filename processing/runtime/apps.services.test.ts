import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { KAFKA, describeOnKafka, startWorker } from '../testing/service';
import { StoredState } from './stored-state';

const sales = (value = 'n', more = '') => `
kind: app
name: sales
lateness: 0s
ingress:
  topic: sales
  time: at
  transformer: { set: { n: ${value} } }
  egresses: [{ dataset: sales }, { topic: copies, key: who, headers: { from: _topic } }${more}]
contexts:
  - name: all
    operations:
      - { name: hourly, window: 1h, fields: { n: SUM(n) }, egresses: [{ dataset: hours }, { topic: hours, once: true }] }`;

const reader = (topic, ingress = '') => `
kind: app
name: ${topic}-reader
ingress: { topic: ${topic}, ${ingress} transformer: { set: { key: _key, from: _headers.from } }, egresses: [{ dataset: ${topic}-read }] }`;

const sale = (hour, n) => ({ at: `2026-03-02T${hour}:30:00Z`, who: 'ann', n });

function suite(env) {
  const control = freshControl();

  test('events reach datasets and downstream apps once, with their keys and headers, across a restart', async () => {
    const worker = await startWorker(control, env);
    await worker.send('sales', [sale('09', 1)], { idempotencyKey: 'first' });
    await worker.apply([sales(), reader('copies')].join('\n---'));
    await worker.caughtUp('sales');
    await worker.restart();
    await worker.send('sales', [sale('09', 1)], { idempotencyKey: 'first' });
    await worker.send('sales', [sale('09', 100), sale('09', 100)], { idempotencyKey: 'first' });
    await worker.send('sales', [sale('10', 2)]);
    expect(await worker.caughtUp('sales', 'copies-reader')).toMatchObject({
      received: 2,
      processed: 2,
      state: 'running',
    });
    expect(await worker.rows('hours')).toMatchObject([
      { n: 1, _status: 'completed' },
      { n: 2, _status: 'open' },
    ]);
    expect(await worker.rows('copies-read', { orderBy: 'n' })).toMatchObject(
      [1, 2].map((n) => ({ n, key: 'ann', from: 'sales' })),
    );
  });

  test('a file holds time back until its last part, so a window is sent whole', async () => {
    const worker = await startWorker(control, env);
    await worker.apply([sales(), reader('hours')].join('\n---'));
    await worker.send('sales', [sale('09', 1), sale('15', 0)], { file: { id: 'f', more: true } });
    await worker.caughtUp('sales');
    await worker.send('sales', [sale('09', 2)], { file: { id: 'f', more: false } });
    await worker.caughtUp('sales', 'hours-reader');
    expect(await worker.rows('hours-read')).toMatchObject([{ n: 3 }]);
  });

  test('a window closes by the clock when nothing more comes', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(sales());
    await worker.send('sales', [{ at: '2026-03-02T09:59:58.500Z', n: 1 }]);
    await expect.poll(() => worker.rows('hours')).toMatchObject([{ _status: 'completed' }]);
  });

  test('an edit rebuilds the datasets and those downstream, sends old topics nothing twice, and fills a new one from the start', async () => {
    const worker = await startWorker(control, env);
    await worker.apply([sales(), reader('copies'), reader('hours'), reader('extra')].join('\n---'));
    await worker.send('sales', [sale('09', 1), sale('10', 2)]);
    await worker.caughtUp('sales');
    await worker.apply(sales('n * 5'));
    await worker.apply(sales('n * 10', ', { topic: extra }'));
    await worker.send('sales', [sale('11', 4)]);
    await worker.caughtUp('sales', 'copies-reader', 'hours-reader', 'extra-reader');
    const totals = await Promise.all(
      ['sales', 'hours', 'copies-read', 'hours-read', 'extra-read'].map((dataset) => worker.total(dataset)),
    );
    expect(totals).toEqual([70, 70, 70, 10 + 20, 70]);
    const held = Object.fromEntries((await worker.calls.topics()).map(({ name, events }) => [name, events]));
    expect(held).toMatchObject({ sales: 3, copies: 3, hours: 2, extra: 3 });
  });

  test('during a rebuild, queries give the old figures or the new, and nothing between', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(sales());
    for (let part = 0; part < 6; part++)
      await worker.send('sales', Array(5000).fill({ ...sale('09', 1), filler: 'x'.repeat(200) }));
    await worker.caughtUp('sales');
    const seen = new Set([await worker.total('sales')]);
    const applied = worker.apply(sales('n * 2'));
    await expect.poll(async () => seen.add(await worker.total('sales')).has(60_000), { interval: 5 }).toBe(true);
    await applied;
    expect([...seen]).toEqual([30_000, 60_000]);
  });

  test('a request that changes more summaries than a step holds is taken in over several, even if one fails', async () => {
    const { accept } = StoredState.prototype;
    const steps = [];
    const spy = vi.spyOn(StoredState.prototype, 'accept').mockImplementation(function (step) {
      if (steps.push(step.progress.counts.received) === 2) throw new Error('A fault in the middle of a batch.');
      return accept.call(this, step);
    });
    onTestFinished(() => spy.mockRestore());
    const worker = await startWorker(control, env);
    await worker.apply(`kind: app
name: hops
ingress: { topic: in, time: at }
contexts: [{ name: c, key: { k: k }, operations: [{ name: o, window: { size: 1h, every: 1m }, egresses: [{ dataset: hops }] }] }]`);
    await worker.send(
      'in',
      Array.from({ length: 1500 }, (_, k) => ({ k, at: '2026-03-02T09:00:00Z' })),
    );
    expect(await worker.caughtUp('hops')).toMatchObject({ received: 1500 });
    expect(await worker.total('hops', '_events')).toBe(1500 * 60);
    expect(steps[0]).toBeLessThan(1500);
  });

  test('a mended app takes in the events that it had rejected', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(sales());
    await worker.send('sales', [sale('09', 1), sale('09', 'two')]);
    expect(await worker.caughtUp('sales')).toMatchObject({ rejected: 1 });
    expect(await worker.calls.rejectedEvents('sales', 10)).toMatchObject([
      { reason: 'n is “two”, which is not a number.' },
    ]);
    await worker.apply(sales(`"IF(n = 'two', 2, n)"`));
    expect(await worker.caughtUp('sales')).toMatchObject({ rejected: 0, processed: 2 });
    expect(await worker.total('hours')).toBe(3);
  });

  test('an app can begin now or at a time, and a rebuild begins at the same place', async () => {
    const worker = await startWorker(control, env);
    await worker.send('a', [{ n: 1 }]);
    await expect
      .poll(
        (
          (then) => () =>
            Date.now() > then
        )(Date.now()),
      )
      .toBe(true);
    const between = new Date().toISOString();
    await worker.send('a', [{ n: 2 }]);
    await worker.send('b', [{ n: 4 }]);
    await worker.apply([reader('a', `from: '${between}',`), reader('b', 'from: now,')].join('\n---'));
    await worker.caughtUp('b-reader');
    await worker.send('b', [{ n: 8 }]);
    await worker.calls.rebuild('b-reader', false);
    await worker.caughtUp('a-reader', 'b-reader');
    expect([await worker.total('a-read'), await worker.total('b-read')]).toEqual([2, 8]);
  });

  test('deleting an app deletes its datasets and keeps its events', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(reader('a'));
    await worker.send('a', [{ n: 1 }]);
    await worker.caughtUp('a-reader');
    await worker.remove('a-reader');
    await expect(worker.rows('a-read')).rejects.toThrow('No app writes a dataset “a-read”');
    await worker.apply(reader('a'));
    expect(await worker.caughtUp('a-reader')).toMatchObject({ received: 1 });
    expect(await worker.total('a-read')).toBe(1);
  });

  test('a record too large for a topic is listed, and the app goes on', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(
      'kind: app\nname: big\ningress: { topic: in, transformer: { set: { twice: text || text } }, egresses: [{ topic: out }] }',
    );
    await worker.send('in', [{ text: 'x'.repeat(400_000) }, { text: 'small' }]);
    expect(await worker.caughtUp('big')).toMatchObject({ processed: 2, drops: { 'topic out: refused': 1 } });
    expect(await worker.calls.topics()).toContainEqual({ name: 'out', events: 1 });
  });

  test('a live query is pushed when its result changes, and metrics count the events', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(reader('a'));
    const totals = [];
    worker.live.watch({ dataset: 'a-read', measures: { n: 'SUM(n)' } }, ({ result }) => totals.push(result.rows[0].n));
    for (const [n, total] of [
      [1, 1],
      [2, 3],
    ]) {
      await worker.send('a', [{ n }]);
      await expect.poll(() => totals.at(-1)).toBe(total);
    }
    expect(await worker.calls.metrics()).toContain(
      'streamgauge_app_events_total{app="a-reader",outcome="processed"} 2',
    );
  });
}

describe('apps, on the built-in log', () => suite({}));
describeOnKafka('apps', () => suite({ KAFKA_BROKERS: KAFKA }));
