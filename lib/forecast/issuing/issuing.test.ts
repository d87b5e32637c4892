import { expect, test } from 'vitest';
import { HOUR } from '@/lib/time/units';
import { emptyOf, valuesAt } from './actuals';
import { readHistories } from './history';
import { reasonsIn } from './reasons';
import { requestAt } from './request';
import { scoreOf, scoresByLead } from './scores';

const iso = (hours) => new Date(hours * HOUR).toISOString();

test('a forecast gets each input as it was known then, and no actual from later', async () => {
  const inputs = [{ dataset: 'weather', fields: { rain: 'AVG(rain)' }, knownAt: 'said' }];
  const setting = { dataset: 'sales', measure: 'SUM(n)', every: '1h', timeZone: 'UTC', by: [], horizon: 2, inputs };
  const weather = [
    [2, 3, 9],
    [2, 1, 5],
    [3, 3, 7],
    [1, null, 4],
  ].map(([time, said, rain]) => ({ _time: iso(time), said: said && iso(said), tile_value_0: rain }));
  const sales = [0, 1, 2].map((time) => ({ _time: iso(time), tile_value: 10 + time }));
  const ask = async ({ dataset, every }) => ({ rows: dataset === 'weather' ? weather : every ? sales : [{}] });
  const { series } = await readHistories(setting, [2 * HOUR, 3 * HOUR], ask);
  const at = (hours) => requestAt({ ...setting, empty: 'zero' }, series[0], hours * HOUR);

  expect(at(2)).toMatchObject({ values: [10, 11], inputs: { rain: [null, 4, 5, null] } });
  expect(at(3)).toMatchObject({ values: [10, 11, 12], inputs: { rain: [null, 4, 9, 7, null] } });
});

test('a period with no events is zero, and one missing from a file of totals is unknown', () => {
  const gap = (measure, isSummaries, records, isStamped) => {
    const actuals = records.map((count, time) => ({ time, value: 1, records: count, isStamped }));
    return valuesAt([9], actuals, emptyOf(measure, isSummaries))[0];
  };
  expect(gap('SUM(n)', false, [1, 1, 1], true)).toBeNull();
  expect(gap('SUM(n)', false, [1, 1, 1], false)).toBe(0);
  expect(gap('SUM(n)', false, [3, 1, 7], true)).toBe(0);
  expect(gap('SUM(n)', true, [1, 1, 1], true)).toBe(0);
  expect(gap('COUNT(*)', false, [1, 1, 1], true)).toBe(0);
  expect(gap('AVG(n)', true, [3, 1, 7], false)).toBeNull();
});

test('scores compare with a rival only where it has a figure, and leads are grouped', () => {
  const outturns = [
    { lead: 1, actual: 10, forecast: 12, low: 9, high: 13, rival: 15 },
    { lead: 5, actual: 30, forecast: 24, low: 20, high: 28, rival: null },
    { lead: 8, actual: 20, forecast: 21, low: null, high: null, rival: 17 },
  ];
  expect(scoreOf(outturns)).toEqual({
    ...{ count: 3, error: 3, errorShare: 0.15, bias: -1, biasShare: -0.05 },
    ...{ coverage: 0.5, versus: { own: 1.5, rival: 4 } },
  });
  expect(scoresByLead(outturns).map(({ leads }) => leads.join('–'))).toEqual(['1–1', '4–6', '7–8']);
});

test('a driver that lasts is one reason, until it stops or turns', () => {
  const whys = [
    'rain: about 20% fewer',
    'rain: about 30% fewer; heat: about 5% more',
    'rain: about 35% fewer; heat: about 5% fewer',
    null,
    'rain: about 10% fewer',
  ];
  expect(reasonsIn(whys.map((why, _time) => ({ _time, why })))).toEqual([
    { text: 'rain: about 30% fewer', first: 0, last: 2 },
    { text: 'heat: about 5% more', first: 1, last: 1 },
    { text: 'heat: about 5% fewer', first: 2, last: 2 },
    { text: 'rain: about 10% fewer', first: 4, last: 4 },
  ]);
});
