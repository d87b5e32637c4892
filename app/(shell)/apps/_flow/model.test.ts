import fc from 'fast-check';
import { expect, test } from 'vitest';
import { flowOf, nodesOf } from '@/app/(shell)/apps/_flow/model';

test('each step has its place, and says what it does', () => {
  const operation = { name: 'hourly', window: '1h', egresses: [{ webhook: { connection: 'crm' }, once: true }] };
  const flow = flowOf({
    ingress: { topic: ['web', 'shop'], id: 'id', egresses: [{ dataset: 'sales' }] },
    contexts: [{ name: 'region', key: { region: 'region' }, operations: [operation] }],
  });
  expect(nodesOf(flow).map(({ path, title, detail }) => `${path}: ${title}, ${detail}`)).toEqual([
    'ingress.topic[0]: web, Topic',
    'ingress.topic[1]: shop, Topic',
    'ingress: Ingress, drops repeats',
    'ingress.egresses[0]: sales, Dataset',
    'contexts[0]: region, by region',
    'contexts[0].operations[0]: hourly, per 1h',
    'contexts[0].operations[0].egresses[0]: crm, Webhook · once',
  ]);
});

test('anything at all has a flow, whose steps have titles', () => {
  const key = fc.constantFrom('ingress', 'topic', 'contexts', 'operations', 'egresses', 'name', 'key', 'window');
  fc.assert(
    fc.property(fc.anything({ key, maxDepth: 5 }), (app) => nodesOf(flowOf(app)).every(({ title }) => title !== '')),
    { seed: 1 },
  );
});
