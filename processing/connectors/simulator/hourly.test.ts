import { expect, test } from 'vitest';
import { DAY, MINUTE } from '@/lib/time/units';
import { stock } from './stock';
import { weather } from './weather';

const [from, to] = [Date.UTC(2026, 4, 4), Date.UTC(2026, 4, 4) + DAY];

test.each([
  ['stock', stock, 1440],
  ['weather', weather, 720],
])('%s gives the same events wherever a day is cut', (_, scenario, count) => {
  const whole = scenario.eventsBetween(from, to, to);
  expect(whole).toHaveLength(count);
  for (const cut of [from + 2 * MINUTE, from + 12_345_678])
    expect([...scenario.eventsBetween(from, cut, to), ...scenario.eventsBetween(cut, to, to)]).toEqual(whole);
});

test('each minute opens where the last closed, within its low and high', () => {
  const minutes = stock.eventsBetween(from, to, to);
  expect(minutes[1].datetime).toBe('2026-05-04 00:00:00');
  expect(minutes.slice(1).map(({ open }) => open)).toEqual(minutes.slice(0, -1).map(({ close }) => close));
  expect(
    minutes.filter(({ open, close, low, high }) => low > Math.min(open, close) || high < Math.max(open, close)),
  ).toEqual([]);
});
