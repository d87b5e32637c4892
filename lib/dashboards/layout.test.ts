import { expect, test } from 'vitest';
import { placeTiles, screensOf } from '@/lib/dashboards/layout';

const kpi = { type: 'kpi', width: 3 };
const chart = (width, height?) => ({ type: 'timeseries', width, height });

test('tiles flow in order, and short ones stack beside a tall one', () => {
  expect(placeTiles([chart(9), kpi, kpi, kpi, chart(12)])).toEqual([0, 0, 2, 4, 6]);
});

test('a wall breaks a long dashboard between rows, and never through a tile', () => {
  expect(screensOf([kpi, kpi, kpi, kpi, chart(8), chart(4), chart(6), chart(6), chart(12)])).toEqual([
    [0, 1, 2, 3, 4, 5],
    [6, 7, 8],
  ]);
  expect(screensOf([chart(8, 12), chart(4), chart(4), chart(4), kpi])).toEqual([[0, 1, 2, 3], [4]]);
});
