import { expect, test } from 'vitest';
import { checkDashboard } from '@/lib/dashboards/check';
import { boardOf } from '@/lib/dashboards/testing/boards';

function faultsOf(tile, settings) {
  const places = [];
  checkDashboard(boardOf([tile], settings), (path) => places.push(path.join('.')), {});
  return places;
}

const count = { measure: 'COUNT(*)' };

test.each([
  [{ type: 'kpi', ...count, target: { value: 5, per: 'month' } }, []],
  [{ type: 'table', columns: [{ field: '`Unit Price`', sort: 'ascending' }, { field: '_time' }] }, []],
  [{ type: 'breakdown', ...count, by: 'HOUR(_time)' }, []],
  [{ type: 'kpi', measure: 'SUM(net' }, ['tiles.0.measure']],
  [{ type: 'kpi', measure: 'net' }, ['tiles.0.measure']],
  [{ type: 'kpi', ...count, where: 'type =' }, ['tiles.0.where']],
  [{ type: 'kpi', ...count, range: 'all', target: { value: 5, per: 'day' } }, ['tiles.0.range']],
  [{ type: 'timeseries', ...count, every: 'hourly' }, ['tiles.0.every']],
  [{ type: 'table', columns: [{ field: 'shop' }, { measure: 'SUM(' }] }, ['tiles.0.columns.1.measure']],
  [{ type: 'table', columns: [{ label: 'Shop' }] }, ['tiles.0.columns.0']],
  [{ type: 'share', measure: 'AVG(net)', by: 'shop' }, ['tiles.0.measure']],
  [{ type: 'kpi', measure: 'AVG(net)', target: { value: 5, per: 'day' } }, ['tiles.0.target.per']],
  [{ type: 'funnel', steps: [{ label: 'All' }, { label: 'Paid', where: 'paid =' }] }, ['tiles.0.steps.1.where']],
  [{ type: 'text', text: 'We took {{ SUM( }}.' }, ['tiles.0.text']],
])('%j has faults at %j', (tile, places) => {
  expect(faultsOf(tile)).toEqual(places);
});

test('a tile needs a dataset, and a dashboard a real time zone', () => {
  expect(faultsOf({ type: 'table' }, { dataset: undefined, timeZone: 'Mars/Base' })).toEqual(['timeZone', 'tiles.0']);
});
