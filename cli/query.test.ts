import { expect, test } from 'vitest';
import { queryOfFlags, warningsOf } from '@/cli/query';

test('a measure is named by what stands before its first =, or else by itself', () => {
  const measure = ['net sales = SUM(net)', "COUNT(*) FILTER (WHERE type = 'line')"];
  expect(queryOfFlags({ measure }).measures).toEqual({ 'net sales': 'SUM(net)', [measure[1]]: measure[1] });
  expect(() => queryOfFlags({ measure: ['n=COUNT(*)', 'n=SUM(a)'] })).toThrow('Two measures are named "n"');
});

test('lists split at commas outside brackets and quotes', () => {
  expect(queryOfFlags({ by: ['shop, BIN(price, 10)', '"Weight, net"'], every: '1d' })).toEqual({
    by: ['shop', 'BIN(price, 10)', '"Weight, net"'],
    every: '1d',
  });
});

test('everything that qualifies a result becomes a warning', () => {
  expect(warningsOf({ rows: [{}] })).toEqual([]);
  expect(
    warningsOf({
      rows: [{}],
      truncated: true,
      estimates: ['p95'],
      leftOut: { net: 2 },
      warnings: ['No record has nett.'],
    }),
  ).toEqual([
    'The result is cut short at 1 row. Raise --limit for more.',
    'p95 is an estimate.',
    'Left out 2 values of net: not a number.',
    'No record has nett.',
  ]);
});
