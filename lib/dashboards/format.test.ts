import { expect, test } from 'vitest';
import { changeOf } from '@/lib/dashboards/change';
import { formatCell, formatNumber, formatPeriod } from '@/lib/dashboards/format';

test.each([
  [null, undefined, '–'],
  [-0, undefined, '0'],
  [4.5, undefined, '4.5'],
  [0.001234, undefined, '0.00123'],
  [1234.5, undefined, '1,235'],
  [12_440, undefined, '12.4k'],
  [-3_200_000, { currency: 'EUR' }, '-€3.2M'],
  [4.5, { currency: 'GBP' }, '£4.50'],
  [12_440, { unit: 'kg', decimals: 1 }, '12,440.0 kg'],
  [0.0426, 'percent', '4.3%'],
  [0.00002, 'percent', '0.002%'],
  [21_400, 'duration', '21.4s'],
  [3_599_900, 'duration', '1h'],
  [100_800_000, 'duration', '1d 4h'],
])('%s as %j is %s', (value, format, text) => {
  expect(formatNumber(value, format)).toBe(text);
});

test('a cell keeps a code’s digits, and shows a time in the dashboard’s zone', () => {
  const cells = [536365, 0.1 + 0.2, '2025-07-01T09:00:00.000Z', ['a']];
  expect(cells.map((cell) => formatCell(cell, undefined, 'Asia/Tokyo'))).toEqual([
    '536365',
    '0.3',
    '1 Jul 2025, 18:00:00',
    '["a"]',
  ]);
});

test('a period of whole days names its last day', () => {
  expect(formatPeriod(Date.UTC(2025, 5, 1), Date.UTC(2025, 5, 8), 'UTC')).toBe('1 Jun – 7 Jun 2025');
  expect(formatPeriod(Date.UTC(2025, 5, 1, 23), Date.UTC(2025, 5, 2), 'UTC')).toBe('1 Jun 2025, 23:00 – 00:00');
});

test.each([
  [104, 100, { good: 'up' }, ['up', '4%', 'good']],
  [104, 100, { good: 'down' }, ['up', '4%', 'bad']],
  [-50, -100, { good: 'up' }, ['up', '50%', 'good']],
  [7, 0, { good: 'neither' }, ['up', '7', 'neutral']],
  [0.03, 0.05, { good: 'down', format: 'percent' }, ['down', '2 pts', 'good']],
  [0, 0, { good: 'up' }, ['level', 'No change', 'neutral']],
])('the change to %s from %s, %j', (value, baseline, tile, [direction, size, verdict]) => {
  expect(changeOf(value, baseline, tile)).toEqual({ direction, size, verdict });
});
