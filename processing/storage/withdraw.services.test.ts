import { expect, test } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { startWorker } from '../testing/service';
import { describeOnBoth } from './testing/both';

const APP = `
kind: app
name: sales
ingress: { topic: sales, time: at, egresses: [{ topic: copies }] }
---
kind: app
name: copier
ingress: { topic: copies, egresses: [{ dataset: sales }] }`;

const sale = (day, n) => ({ at: `2026-03-0${day} 23:30`, n });
const file = (id) => ({ file: { id, more: false }, idempotencyKey: `${id}-0` });
const numbers = ({ events }) => events.map(({ value }) => JSON.parse(value).n);

describeOnBoth('withdrawing and reading events', (env) => {
  const control = freshControl();

  test('a withdrawn import stays out through restarts and rebuilds, and can be imported again, once', async () => {
    const worker = await startWorker(control, { ...env, DATABASE_URL: control.url });
    const total = () => worker.caughtUp('sales', 'copier').then(() => worker.total('sales'));
    const march = [sale(1, 1), sale(2, 2), sale(3, 4)];
    await worker.apply(APP);
    await worker.send('sales', march, file('march'));
    await worker.send('sales', [sale(2, 100)], file('other'));
    await worker.send('sales', [sale(2, 1000)]);

    const period = { time: 'at', timeZone: 'Asia/Tokyo', from: Date.UTC(2026, 2, 2, 14), to: Date.UTC(2026, 2, 2, 15) };
    const request = { topic: 'sales', files: ['march'] };
    expect(await worker.calls.withdrawEvents({ ...request, dryRun: true })).toEqual({
      events: 3,
      apps: ['copier', 'sales'],
    });
    expect(await total()).toBe(1107);
    expect(await worker.calls.withdrawEvents({ ...request, period })).toMatchObject({ events: 1 });
    expect(await total()).toBe(1105);
    expect(await worker.calls.withdrawEvents(request)).toMatchObject({ events: 2 });
    await worker.calls.sweep();
    await worker.restart();
    await worker.calls.rebuild('sales', false);
    expect(await total()).toBe(1100);
    expect(await worker.calls.topics()).toContainEqual({ name: 'sales', events: 2 });
    expect(numbers(await worker.calls.readTopic({ topic: 'sales' }))).toEqual([1000, 100]);

    await worker.send('sales', march, file('march'));
    await worker.send('sales', march, file('march'));
    await worker.send('sales', [sale(2, 100)], file('other'));
    expect(await total()).toBe(1107);
    await worker.calls.rebuild('sales', false);
    expect(await total()).toBe(1107);
  });

  test('a write that comes again after part of it was withdrawn is still known as a repeat', async () => {
    const worker = await startWorker(control, { ...env, DATABASE_URL: control.url });
    const again = { file: { id: 'f', more: false }, origin: { writer: 'source', sequence: 1 } };
    await worker.apply(APP);
    await worker.send('sales', [sale(1, 1), sale(2, 2), sale(3, 4)], again);
    const period = { time: 'at', from: Date.UTC(2026, 2, 3), to: Date.UTC(2026, 2, 4) };
    await worker.calls.withdrawEvents({ topic: 'sales', files: ['f'], period });
    await worker.send('sales', [sale(1, 1), sale(2, 2), sale(3, 4)], again);
    await worker.caughtUp('sales', 'copier');
    expect(await worker.total('sales')).toBe(3);
  });

  test('a topic is read in pages from either end, and searched', async () => {
    const worker = await startWorker(control, { ...env, DATABASE_URL: control.url });
    const all = Array.from({ length: 700 }, (_, n) => n);
    for (const part of [all.slice(0, 333), all.slice(333)])
      await worker.send(
        't',
        part.map((n) => ({ n, tag: n % 100 === 7 ? 'Rare' : '' })),
      );
    async function read(request) {
      const page = await worker.calls.readTopic({ topic: 't', ...request });
      return [...numbers(page), ...(page.next ? await read({ ...request, cursor: page.next }) : [])];
    }
    expect(await read({ limit: 300 })).toEqual(all.toReversed());
    expect(await read({ limit: 300, from: 'earliest' })).toEqual(all);
    expect(await read({ limit: 3, search: 'rARE' })).toEqual([607, 507, 407, 307, 207, 107, 7]);
    await expect(read({ cursor: 'x' })).rejects.toThrow('The cursor is not one that a page gave.');
  });
});
