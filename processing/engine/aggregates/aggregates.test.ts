import { expect, test } from 'vitest';
import { at, operation } from '../testing/drive';

function summarise(expression, values) {
  const app = operation(`fields: { result: ${JSON.stringify(expression)} }`, { out: 'once: true' });
  app.feed([values.map((x) => ({ at: at('09:00:00'), x }))]);
  return app.rows()[0];
}

test.each([
  ['COUNT(*)', [1, null], 2],
  ['COUNT(x)', [0, null, ''], 2],
  ['COUNT(x)', [null], 0],
  ['COUNT(DISTINCT x)', [17, '17', '017', null], 2],
  ['SUM(x)', [1, '2.5', null], 3.5],
  ['SUM(x)', [null], null],
  ['SUM(x)', [1e308, 1e308, 1], null],
  ["SUM(x) FILTER (WHERE x <> 'n/a')", [1, 'n/a'], 1],
  ['AVG(x)', [1, null, 2], 1.5],
  ['MAX(x)', ['9', '10', 'words'], 10],
  ['MIN(x)', ['pear', 'apple'], 'apple'],
  ['MAX(x)', ['02134'], '02134'],
  ['MAX(x)', ['2026-01-01T10:00:00+02:00', '2026-01-01T09:00:00Z'], '2026-01-01T09:00:00Z'],
  ['FIRST(x)', [null, 'a', 'b'], 'a'],
  ['LAST(x)', ['a', { b: [1] }, null], { b: [1] }],
  ['VAR_POP(x)', [2, 4, 4, 4, 5, 5, 7, 9], 4],
  ['STDDEV_POP(x)', [1e9 + 1, 1e9 + 3], 1],
  ['VAR_SAMP(x)', [1, 2, 3], 1],
  ['STDDEV_SAMP(x)', [5], null],
  ['MEDIAN(x)', [4, 1, 3, 2], 2.5],
  ['PERCENTILE(x, 0.75)', [1, 1, 1, 5], 2],
  ['PERCENTILE(x, 1)', [3, -1], 3],
  ["DURATION(x = 'a', x = 'b')", ['a'], null],
])('%s of %j is %j', (expression, values, expected) => {
  expect(summarise(expression, values).result).toEqual(expected);
});

test('a median is exact to 10,000 values, then a close estimate that says so and ignores their order', () => {
  const values = Array.from({ length: 30_001 }, (_, index) => ((index * 7919) % 30_001) / 7 - 1000);
  const exact = summarise('MEDIAN(x)', values.slice(0, 9999));
  expect(exact.result).toBe(values.slice(0, 9999).sort((a, b) => a - b)[4999]);
  expect(exact._estimates).toBeUndefined();

  const estimate = summarise('MEDIAN(x)', values);
  expect(estimate._estimates).toEqual(['result']);
  expect(Math.abs(estimate.result / (15_000 / 7 - 1000) - 1)).toBeLessThan(0.002);
  expect(summarise('MEDIAN(x)', values.toReversed()).result).toBe(estimate.result);
});
