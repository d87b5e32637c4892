import { expect, test } from 'vitest';
import { loadDefinitions } from '@/lib/definitions/load';
import { previewApp } from './preview';

const APP = `
kind: app
name: shop
ingress:
  topic: sales
  selector: type <> 'heartbeat'
  time: at
  id: id
  enrich: [{ as: shop, lookup: { dataset: shops, match: { code: region } } }]
  transformer: { set: { city: shop.city }, drop: [shop] }
  egresses:
    - message: { connection: chat, text: 'Sold {{ net }} in {{ city }}.' }
      selector: type = 'refund'
contexts:
  - name: region
    key: { region: region }
    operations:
      - name: hourly
        window: 1h
        fields: { revenue: SUM(net) }
        egresses: [{ dataset: hourly }, { topic: closed }]
`;

const sale = (id, rest) => ({ id, type: 'sale', at: '2024-05-17T09:10:00Z', region: 'N', net: 10, ...rest });
const SAMPLES = [
  sale(1),
  sale(1),
  sale(2, { type: 'heartbeat' }),
  sale(3, { at: undefined }),
  sale(4, { net: 'lots' }),
  sale(5, { region: null }),
  sale(6, { type: 'refund', net: -3 }),
]
  .map((event) => ({ value: JSON.stringify(event) }))
  .concat({ value: '{' });

const preview = (step) =>
  previewApp(loadDefinitions(APP)[0].definition, SAMPLES, step, {
    installation: { timeZone: 'UTC', hash: String },
    answer: ({ questions }) => questions.map(() => ({ city: 'Oslo' })),
    now: Date.parse('2024-05-17T09:20:00Z'),
  });

const OPERATION = 'contexts[0].operations[0]';

test('the ingress accounts for every sample, and says why and where one was lost', () => {
  const { passages, counts, events } = preview('ingress');
  expect(passages).toMatchObject([
    { outcome: 'passed', inputs: [sale(1)], outputs: [{ _id: '1', _time: '2024-05-17T09:10:00.000Z', city: 'Oslo' }] },
    { outcome: 'duplicate' },
    { outcome: 'filtered', reason: 'The selector is not met: type is "heartbeat".' },
    { outcome: 'rejected', reason: 'The event has no time: at is missing.' },
    { outcome: 'rejected', reason: expect.stringContaining('lots'), by: OPERATION, outputs: [] },
    { outcome: 'passed' },
    { outcome: 'passed' },
    { outcome: 'rejected', reason: expect.stringContaining('not JSON'), inputs: ['{'] },
  ]);
  expect(counts['contexts[0]']).toEqual({ passed: 2, filtered: 1 });
  expect(counts[OPERATION]).toEqual({ passed: 2, rejected: 1 });
  expect(events.map(({ id }) => id)).toEqual([1, 5, 6]);
});

test('a dataset ends with each summary’s last version, and a topic gets a window when it closes', () => {
  expect(preview(`${OPERATION}.egresses[0]`).rows).toMatchObject([{ region: 'N', revenue: 7, _status: 'completed' }]);
  expect(preview(`${OPERATION}.egresses[1]`).passages).toMatchObject([
    { sample: 0, outcome: 'held' },
    { sample: 6, outcome: 'held' },
    { sample: null, outcome: 'passed', outputs: [{ revenue: 7 }] },
  ]);
});

test('an outside egress shows what would be sent', () => {
  expect(preview('ingress.egresses[0]').rows).toEqual([{ text: 'Sold -3 in Oslo.' }]);
});
