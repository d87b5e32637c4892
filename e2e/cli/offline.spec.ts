import getPort from 'get-port';
import { SALES_APP, SALES_CSV, expect, offline as test, outcomeOf } from '@/e2e/cli/fixtures';

test('help lists every command, and a slip gets a suggestion', async ({ cli }) => {
  const { stdout } = await cli.run(['--help']);
  for (const name of ['start', 'worker', 'apply', 'export', 'import', 'query', 'run'])
    expect(stdout).toContain(`\n  ${name} `);
  expect(await cli.run(['improt'])).toMatchObject({ code: 1, stderr: expect.stringContaining('Did you mean import?') });
});

test('run reads standard input with the options given', async ({ cli }) => {
  const args = ['run', cli.save('app.yaml', SALES_APP), '-', '--format', 'csv', '--decimal', 'comma'];
  const rows = await cli.rows(args, 'at;shop;cents\n2024-05-17T09:00:00Z;Leeds;1.200\n');
  expect(rows.filter((row) => row._dataset === 'shops')).toMatchObject([{ shop: 'Leeds', cents: 1200 }]);
});

test('a problem is a plain message and exit code 1', async ({ cli }) => {
  expect(await cli.run(['run', cli.save('app.yaml', SALES_APP), 'none.csv'])).toEqual({
    code: 1,
    stdout: '',
    stderr: 'Cannot read none.csv: there is no such file.\n',
  });
});

test('a reader that leaves early is no error', async ({ cli }) => {
  const events = cli.save('sales.csv', SALES_CSV + '2024-05-18T09:00:00Z,Leeds,1\n'.repeat(20_000));
  const child = cli.spawn(['run', cli.save('app.yaml', SALES_APP), events]);
  child.stdout.once('data', () => child.stdout.destroy());
  expect(await outcomeOf(child)).toMatchObject({ code: 0, stderr: expect.not.stringContaining('EPIPE') });
});

test('with no token or no server, the message says what to do', async ({ cli }) => {
  const args = ['export', '--url', `http://127.0.0.1:${await getPort()}`];
  expect(await cli.run(args)).toMatchObject({ code: 1, stderr: expect.stringMatching(/needs an API token.*--token/) });
  expect(await cli.run([...args, '--token', 'any'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^No server answers at .*streamgauge start/),
  });
});
