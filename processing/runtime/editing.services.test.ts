import { describe, expect, test } from 'vitest';
import { getDefinition } from '@/lib/control/catalogue';
import { freshControl } from '@/lib/control/testing/database';
import { loadDefinitions } from '@/lib/definitions/load';
import { KAFKA, describeOnKafka, startWorker } from '../testing/service';

const sales = ({ n = 'n * 1', fields = '', key = 'who', topic = 'sales', more = '' } = {}) => `
kind: app
name: sales
ingress:
  topic: ${topic}
  time: at
  transformer: { set: { n: "${n}", from: _topic } }
  egresses: [{ dataset: sales }, { topic: copies }]
contexts:
  - name: buyer
    key: { who: ${key} }
    operations:
      - { name: total, fields: { n: SUM(n)${fields} }, complete: n = 0, egresses: [{ dataset: buyers }] }${more}`;

const relay = (name, from, to) =>
  `kind: app\nname: ${name}\ningress: { topic: ${from}, egresses: [{ dataset: ${name} }, { topic: ${to} }] }`;

const sale = (n, who = 'ann') => ({ at: '2026-03-02T09:30:00Z', who, n });

async function edit(worker, yaml, way) {
  const { id } = await getDefinition('app', 'sales');
  await worker.calls.chooseEdit(id, loadDefinitions(yaml)[0].definition, way);
  await worker.apply(yaml);
}

const pause = async (worker, name, paused) => worker.calls.setPaused((await getDefinition('app', name)).id, paused);
const held = async (worker, topic) => (await worker.calls.topics()).find(({ name }) => name === topic)?.events;

function suite(env) {
  const control = freshControl();

  test('an app that goes on keeps its state, and takes its rejected events once', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(sales());
    await worker.send('sales', [sale(1), ...Array(450).fill(sale('two')), sale('many'), { n: 1 }]);
    await worker.caughtUp('sales');
    expect(await worker.calls.rejectedGroups('sales')).toMatchObject([
      { count: 451, reason: 'n is “…”, which is not a number.', examples: { length: 3 } },
      { count: 1, reason: 'The event has no time: at is missing.' },
    ]);

    const more = '\n      - { name: hourly, window: 1h, egresses: [{ dataset: hours }] }';
    await edit(worker, sales({ n: `REPLACE(n, 'two', '2') * 1`, fields: ', since: COUNT(*)', more }), 'continue');
    await worker.calls.replayRejected('sales');
    await worker.restart();
    await worker.calls.replayRejected('sales');
    expect(await worker.caughtUp('sales')).toMatchObject({
      ...{ received: 453, processed: 451, rejected: 2, state: 'running' },
      operations: [
        { events: 451, open: 1 },
        { events: 450, open: 1 },
      ],
    });
    expect(await worker.rows('buyers')).toMatchObject([{ n: 901, since: 450 }]);
    expect([await worker.total('sales'), await held(worker, 'copies')]).toEqual([901, 451]);
    expect((await worker.calls.rejectedGroups('sales')).map(({ count }) => count)).toEqual([1, 1]);
    expect(await worker.calls.keyState('sales', 'buyer', ['ann'])).toMatchObject([
      { summaries: [{ n: 901 }] },
      { summaries: [{ _events: 450 }] },
    ]);

    // Going back is an edit like any other, though the run began on that very version.
    await worker.apply(sales());
    expect(await worker.caughtUp('sales')).toMatchObject({ processed: 1, rejected: 452 });
  });

  test('an edit that the state does not fit cannot go on, and says why', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(sales());
    await expect(edit(worker, sales({ key: 'UPPER(who)' }), 'continue')).rejects.toThrow('the key of buyer/total');
    await expect(edit(worker, sales().replace('SUM', 'MAX'), 'continue')).rejects.toThrow('the aggregate in n');
  });

  test('a paused app takes nothing in, across a restart, and then misses nothing', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(sales());
    await pause(worker, 'sales', true);
    await worker.send('sales', [sale(1), sale(0, 'bob')]);
    await worker.restart();
    expect(await worker.calls.appStatus('sales')).toMatchObject({ state: 'paused', received: 0, lag: 2 });
    await pause(worker, 'sales', false);
    expect(await worker.caughtUp('sales')).toMatchObject({ state: 'running', operations: [{ events: 2, open: 1 }] });
  });

  test('a rebuild reaches the end of a chain, keeps what others wrote, and sends each topic each event once', async () => {
    const worker = await startWorker(control, env);
    await worker.apply([sales(), relay('second', 'copies', 'more'), relay('third', 'more', 'last')].join('\n---\n'));
    await worker.send('sales', [sale(1)]);
    await worker.send('copies', [sale(1000)]);
    await worker.caughtUp('sales', 'second', 'third');
    await pause(worker, 'second', true);
    await worker.send('sales', [sale(2)]);
    await worker.caughtUp('sales');

    for (const factor of [10, 20]) {
      await worker.apply(sales({ n: `n * ${factor}` }));
      await worker.caughtUp('sales');
      await pause(worker, 'second', false);
      await worker.send('sales', [sale(1)]);
      await worker.caughtUp('sales', 'second', 'third');
    }
    await worker.remove('sales');
    await worker.restart();
    await worker.caughtUp('second', 'third');
    expect([await worker.total('second'), await worker.total('third')]).toEqual([1100, 1100]);
    expect([await held(worker, 'more'), await held(worker, 'last')]).toEqual([5, 5]);
  });

  test('one context correlates several topics, and adding one sends nothing twice', async () => {
    const worker = await startWorker(control, env);
    await worker.apply(sales());
    await worker.send('sales', [sale(1)]);
    await worker.send('refunds', [sale(-10)]);
    await worker.caughtUp('sales');
    await worker.apply(sales({ topic: '[refunds, sales]', fields: ', order: "CONCAT(FIRST(from), LAST(from))"' }));
    await worker.caughtUp('sales');
    await worker.send('sales', [sale(100)]);
    await worker.caughtUp('sales');
    await worker.send('refunds', [sale(-1000)]);
    expect(await worker.caughtUp('sales')).toMatchObject({ received: 4, topics: ['refunds', 'sales'] });
    expect(await worker.rows('buyers')).toMatchObject([{ n: -909, order: 'salesrefunds' }]);
    expect(await held(worker, 'copies')).toBe(4);
  });
}

describe('editing, on the built-in log', () => suite({}));
describeOnKafka('editing', () => suite({ KAFKA_BROKERS: KAFKA }));
