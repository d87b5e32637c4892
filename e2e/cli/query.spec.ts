import { SALES_APP, SALES_CSV, expect, test } from '@/e2e/cli/fixtures';

test('a query is flags, JSON or both, and warnings stay out of the rows', async ({ cli, api }) => {
  await api.apply(SALES_APP);
  await cli.rows(['import', 'sales', cli.save('sales.csv', SALES_CSV)]);

  expect(await cli.rows(['query', 'sales', '-m', 'total=SUM(cents)', '--by', 'shop', '-o', 'total DESC'])).toEqual([
    { shop: 'Leeds', total: 400 },
    { shop: 'York', total: 250 },
  ]);
  const daily = JSON.stringify({ dataset: 'sales', measures: { n: 'COUNT(*)' }, every: '1d' });
  expect(await cli.rows(['query', daily, '--from', '2024-05-18', '--time-zone', 'UTC'])).toEqual([
    { _time: '2024-05-18T00:00:00.000Z', n: 1 },
  ]);
  expect(await cli.run(['query', 'sales', '--fields', 'cents', '--order-by', 'cents', '--limit', '1'])).toEqual({
    code: 0,
    stdout: '{"cents":100}\n',
    stderr: expect.stringContaining('cut short at 1 row'),
  });
});
