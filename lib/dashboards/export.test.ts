import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { planExport, sheetOf, toCsv } from '@/lib/dashboards/export';
import { boardOf, NOW, viewOf } from '@/lib/dashboards/testing/boards';
import { limits } from '@/lib/limits';

const read = (csv) => Papa.parse(csv.trimEnd(), { delimiter: ',' }).data;

test('text that a spreadsheet would run is made plain, in headings too, and numbers are left alone', () => {
  const formulas = ['=1+1', '+1', '-1', '@A1', '\t=1', '\n=1', ' =1', '=1\n+2'];
  const csv = toCsv({ headings: ['=h'], rows: [...formulas, -1, 'a=b', ['=x']].map((value) => [value]) });
  expect(read(csv).flat()).toEqual(["'=h", ...formulas.map((text) => `'${text}`), '-1', 'a=b', '["=x"]']);
});

test.each([
  { type: 'table', columns: [{ field: 'region' }], rows: 1 },
  { type: 'breakdown', measure: 'COUNT(*)', by: 'region', rows: 1 },
])('a $type exports past its first rows, and says when it is cut short', (written) => {
  const board = boardOf([written]);
  const plan = planExport(board.tiles[0], board, { ...viewOf(), tiles: { 0: { page: 1 } } }, 0, NOW);
  expect(plan.queries.top.limit).toBe(limits.exportRowsMax);

  const { reading } = plan.read({ top: { rows: [{ region: 'North' }, { region: 'South' }], truncated: true } }, NOW);
  expect(read(toCsv(sheetOf(board.tiles[0], reading, 'UTC'))).map(([first]) => first)).toEqual([
    'region',
    'North',
    'South',
    expect.stringContaining('Cut short: only the first 2 rows'),
  ]);
});
