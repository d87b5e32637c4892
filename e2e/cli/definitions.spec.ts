import { SALES_APP, expect, test } from '@/e2e/cli/fixtures';

test('what export prints can be applied again, and changes nothing', async ({ cli }) => {
  expect(await cli.rows(['apply', cli.save('app.yaml', SALES_APP)])).toEqual([
    { kind: 'app', name: 'sales', version: 1, change: 'created' },
  ]);
  const { stdout } = await cli.run(['export']);
  expect(await cli.rows(['apply', '-'], stdout)).toMatchObject([{ name: 'sales', version: 1, change: 'unchanged' }]);
});

test('a wrong definition or token is refused with its cause', async ({ cli }) => {
  expect(await cli.run(['apply', cli.save('app.yaml', SALES_APP.replace('time:', 'tme:'))])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/line 5.*time/),
  });
  expect(await cli.run(['export', '--token', 'wrong'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('does not accept this token'),
  });
});
