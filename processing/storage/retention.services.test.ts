import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { applyDefinitions, exportDefinitions, getDefinition } from '@/lib/control/catalogue';
import { setRetention } from '@/lib/control/retention';
import { freshControl } from '@/lib/control/testing/database';
import { startWorker } from '../testing/service';
import { bytesIn, describeOnBoth } from './testing/both';

const reader = (name) => `
kind: app
name: ${name}
ingress: { topic: sales, egresses: [{ dataset: ${name} }] }`;

const CASES = `
kind: app
name: cases
ingress: { topic: steps, time: at, egresses: [{ dataset: steps }] }
contexts:
  - name: case
    key: { id: id }
    operations:
      - { name: life, complete: done, reopen: NOT done, fields: { n: COUNT(*) }, egresses: [{ dataset: cases }] }`;

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const filler = (count, more = {}) =>
  Array.from({ length: count }, () => ({ n: 1, text: randomBytes(1500).toString('base64'), ...more }));

describeOnBoth('retention', (env, isBuiltIn) => {
  const control = freshControl();
  const start = () => startWorker(control, { ...env, DATABASE_URL: control.url });

  test('a topic drops old events only once every app has read them, and their space comes back', async () => {
    const worker = await start();
    const sales = async () => (await worker.calls.storage()).topics.find(({ name }) => name === 'sales');
    const swept = () => worker.calls.sweep().then(sales);
    await worker.apply(reader('first'));
    await worker.send('sales', filler(300));
    await worker.caughtUp('first');
    const { id } = await getDefinition('app', 'first');
    await worker.calls.setPaused(id, true);
    for (let small = 0; small < 10; small++) await worker.send('sales', filler(20));
    await worker.apply('{ kind: topic, name: sales, retention: 1h }');
    expect(await swept()).toMatchObject({ count: 500, retention: '1h', readers: [{ kind: 'app', name: 'first' }] });
    expect((await sales()).bytes).toBeGreaterThan(700_000);

    await setRetention('topic', 'sales', '0s', 'test');
    await worker.calls.definitionsChanged();
    expect(await exportDefinitions()).toContain('retention: 0s');
    await expect.poll(swept).toMatchObject({ count: 200 });

    // The second app is defined, and never begins.
    await applyDefinitions(reader('second'), 'test');
    await worker.calls.setPaused((await getDefinition('app', 'second')).id, true);
    await worker.calls.setPaused(id, false);
    await worker.caughtUp('first');
    expect(await swept()).toMatchObject({ count: 200 });

    await worker.remove('second');
    await expect.poll(swept).toMatchObject({ count: 0 });
    if (isBuiltIn) expect(bytesIn(control.dataDir, /^topics/)).toBeLessThan(50_000);
    await worker.send('sales', filler(1));
    expect(await worker.caughtUp('first')).toMatchObject({ processed: 501, lost: 0 });
    await expect(worker.calls.rebuild('first', false)).rejects.toThrow('would lose');
    await expect(worker.calls.withdrawEvents({ topic: 'sales', files: ['f'] })).rejects.toThrow(
      'Nothing was withdrawn',
    );
  });

  test('a dataset drops old records and ended summaries, keeps open ones, and does so after a rebuild', async () => {
    const worker = await start();
    const ids = async () => (await worker.rows('cases', { orderBy: 'id' })).map(({ id }) => id);
    await worker.apply(CASES);
    const ballast = isBuiltIn ? 6000 : 50;
    for (let part = 0; part < ballast; part += 400) await worker.send('steps', filler(400, { at: daysAgo(90) }));
    await worker.send('steps', [
      { id: 'open', at: daysAgo(90), done: false },
      { id: 'ended', at: daysAgo(80), done: true },
      { id: 'lately', at: daysAgo(70), done: false },
      { id: 'lately', at: daysAgo(1), done: true },
    ]);
    await worker.caughtUp('cases');
    const [, steps] = (await worker.calls.storage()).datasets;
    expect(steps).toMatchObject({ name: 'steps', writers: [{ name: 'cases' }] });
    expect(steps.bytes).toBeGreaterThan(ballast * 1500);

    await worker.apply(
      ['cases', 'steps'].map((name) => `{ kind: dataset, name: ${name}, retention: 30d }`).join('\n---\n'),
    );
    await worker.calls.sweep();
    expect(await ids()).toEqual(['lately', 'open']);
    expect(await worker.rows('steps')).toMatchObject([{ id: 'lately', done: true }]);
    if (isBuiltIn) expect(bytesIn(control.dataDir, /^datasets/)).toBeLessThan(steps.bytes / 3);

    await worker.send('steps', [{ id: 'ended', at: daysAgo(0), done: false }]);
    await worker.caughtUp('cases');
    await worker.restart();
    expect(await ids()).toEqual(['ended', 'lately', 'open']);
    await worker.calls.rebuild('cases', false);
    await worker.caughtUp('cases');
    await expect.poll(() => worker.rows('steps')).toHaveLength(2);
  });
});
