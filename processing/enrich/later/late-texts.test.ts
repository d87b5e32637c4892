import { expect, test, vi } from 'vitest';
import { freshControl } from '@/lib/control/testing/database';
import { startWorker } from '../../testing/service';

const model = vi.hoisted(() => ({ stored: new Map(), calls: [], gate: Promise.resolve() }));

// The model and its cache have their own tests. This is about when they are asked.
vi.mock('../../ai/step', () => {
  const keyOf = (question) => question.prompt;
  const write = async (question, mayCall, signal) => {
    if (!model.stored.has(keyOf(question)) && mayCall) {
      await Promise.race([model.gate, new Promise((resolve) => signal.addEventListener('abort', resolve))]);
      signal.throwIfAborted();
      if (!model.stored.has(keyOf(question)))
        model.stored.set(keyOf(question), { value: `text ${model.calls.push(question)}`, by: 'model', ref: null });
    }
    return model.stored.get(keyOf(question)) ?? { value: 'plain', by: 'rules', ref: null, isStandIn: true };
  };
  return {
    openStepWriter: () => ({
      recall: async (questions) => questions.map((question) => model.stored.get(keyOf(question))),
      write: (questions, ...rest) => Promise.all(questions.map((question) => write(question, ...rest))),
    }),
  };
});

const step = '[{ as: story, ai: { connection: writer, prompt: "{{ _time }}: {{ high }}" } }]';
const yaml = (window, n = 'n') => `
kind: connection
name: writer
type: openai
url: http://127.0.0.1:1
model: model
---
kind: app
name: prices
lateness: 0s
ingress: { topic: prices, time: at }
contexts:
  - name: all
    operations:
      - name: each
        window: ${window}
        fields: { high: MAX(${n}) }
        egresses: [{ dataset: periods, enrich: ${step} }, { topic: stories, enrich: ${step} }]
---
kind: app
name: reader
ingress: { topic: stories, everyVersion: true, egresses: [{ dataset: stories }] }`;

const control = freshControl();

async function start(window) {
  Object.assign(model, { stored: new Map(), calls: [], gate: Promise.resolve() });
  const worker = await startWorker(control);
  await worker.apply(yaml(window));
  const writers = async (dataset) =>
    (await worker.rows(dataset, { orderBy: '_time' })).map(({ story_by }) => story_by ?? null);
  return { worker, writers };
}

test('figures do not wait for a model, and a window is written about once, and again only if its facts change', async () => {
  const { worker, writers } = await start('1m');
  const minute = Math.floor(Date.now() / 60_000) * 60_000;
  const price = (minutesAgo, n) => ({ at: minute - minutesAgo * 60_000, n });
  let open;
  model.gate = new Promise((resolve) => (open = resolve));
  await worker.send('prices', [price(20, 5), price(10, 1)]);
  await expect.poll(() => worker.rows('periods')).toMatchObject([{ high: 5, _status: 'completed' }, { high: 1 }]);
  expect((await worker.calls.appStatus('prices')).lag).toBe(1);

  // What is owed to the topic outlasts a restart and a rebuild.
  await worker.restart();
  await worker.apply(yaml('1m', 'n + 0').replace(/---\nkind: app\nname: reader[^]*/, ''));
  await worker.remove('reader');
  open();
  await worker.caughtUp('prices');
  await expect.poll(() => writers('periods')).toEqual(['model', null]);
  expect(await worker.calls.topics()).toContainEqual(expect.objectContaining({ name: 'stories', events: 1 }));

  await worker.send('prices', [price(20, 4)]);
  await worker.caughtUp('prices');
  expect(await worker.rows('periods')).toMatchObject([{ _events: 2, story: 'text 1' }, {}]);
  await worker.send('prices', [price(20, 9)]);
  await expect.poll(() => worker.rows('periods')).toMatchObject([{ high: 9, story: 'text 2' }, {}]);
  expect(model.calls).toHaveLength(2);
});

test('of a month of history only the newest ten windows cost a call, until someone agrees to the rest', async () => {
  const { worker, writers } = await start('1d');
  const days = Array.from({ length: 31 }, (_, day) => ({ at: Date.UTC(2024, 0, 1 + day), n: day }));
  const loaded = [...Array(20).fill('rules'), ...Array(10).fill('model')];
  await worker.send('prices', days);
  await worker.caughtUp('prices', 'reader');
  await expect.poll(() => writers('periods')).toEqual([...loaded, null]);
  expect((await writers('stories')).sort()).toEqual(loaded.toSorted());

  await worker.calls.rebuild('prices', false);
  await worker.caughtUp('prices');
  await expect.poll(() => writers('periods')).toEqual([...loaded, null]);
  expect([model.calls.length, await worker.calls.unwrittenHistory('prices')]).toEqual([10, 20]);

  await worker.calls.writeHistory('prices');
  await expect.poll(() => worker.calls.unwrittenHistory('prices')).toBe(0);
  await expect.poll(() => writers('periods')).toEqual([...Array(30).fill('model'), null]);
  expect(model.calls).toHaveLength(30);
});
