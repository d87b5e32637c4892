import { expect, offline as test } from '@/e2e/cli/fixtures';

const HOUR = 3_600_000;
const at = (hour) => new Date(Date.UTC(2026, 0, 5) + hour * HOUR).toISOString();
const csv = (header, count, row) =>
  [header, ...Array.from({ length: count }, (_, index) => row(index)).flat()].join('\n');
const usual = (hour) => 100 + 10 * (hour % 24) + ((hour * 7) % 5);

test('forecast takes each series apart, with the inputs of its last rows', async ({ cli }) => {
  const rain = (hour) => Number(hour % 11 === 0 || hour === 401);
  const rows = csv('shop,at,sold,rain', 403, (hour) => [
    ...(hour % 50 === 7
      ? []
      : [`Leeds,${at(hour)},${hour < 400 ? usual(hour) * (1 - rain(hour) / 2) : ''},${rain(hour)}`]),
    ...(hour < 3 ? [`York,${at(hour)},5,0`] : []),
  ]);
  const options = ['--time', 'at', '--value', 'sold', '--horizon', '2', '--series', 'shop', '--known', 'rain'];
  const { stdout, stderr } = await cli.run(['forecast', cli.save('sales.csv', rows), ...options]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { series: 'Leeds', time: at(400), forecast: expect.closeTo(usual(400), -1.3) },
    { series: 'Leeds', time: at(401), forecast: expect.closeTo(usual(401) / 2, -1.3) },
  ]);
  expect(stderr).toBe('Series “York” has too little history: a forecast needs 8 values, and it has 3.\n');
});

test('forecast keeps months that are dated at their end', async ({ cli }) => {
  const rows = csv(
    'month,net',
    13,
    (month) => `${new Date(Date.UTC(2025, month + 1, 0)).toISOString().slice(0, 10)},${100 + month}`,
  );
  const found = await cli.rows([
    'forecast',
    cli.save('net.csv', rows),
    '--time',
    'month',
    '--value',
    'net',
    '--horizon',
    '2',
  ]);
  expect(found.map(({ time }) => time)).toEqual(['2026-02-28T00:00:00.000Z', '2026-03-31T00:00:00.000Z']);
});

test('detect gives a line for each row, and alerts on a drop', async ({ cli }) => {
  const rows = csv('at,sold', 400, (hour) => `${at(hour)},${hour === 380 ? 20 : hour === 390 ? '' : usual(hour)}`);
  const found = await cli.rows(['detect', cli.save('sales.csv', rows), '--time', 'at', '--value', 'sold']);
  expect(found).toHaveLength(400);
  expect(found.filter(({ alert }) => alert)).toMatchObject([
    { time: at(380), expected: expect.closeTo(usual(380), -1) },
  ]);
});

test('explain names the segment', async ({ cli }) => {
  const rows = csv('at,shop,sold', 6, (hour) =>
    ['Leeds', 'York', 'Hull'].map(
      (shop, index) => `${at(hour)},${shop},${hour === 5 && shop === 'York' ? 10 : 100 + ((hour * index) % 3)}`,
    ),
  );
  const options = ['--time', 'at', '--by', 'shop', '--every', '1h', '--at', at(5), '--measure'];
  const [first] = await cli.rows(['explain', cli.save('sales.csv', rows), ...options, 'SUM(sold)']);
  expect(first).toMatchObject({ segment: { shop: 'York' }, actual: 10, standsOut: true });
  expect(await cli.run(['explain', 'sales.csv', ...options, 'SUM(sol)'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('“sold”'),
  });
});

test('a file that cannot be a series is refused, with the row and the cure', async ({ cli }) => {
  const refusal = async (command, rows, value = 'sold') => {
    const options = [
      '--format',
      'csv',
      '--time',
      'at',
      '--value',
      value,
      ...(command === 'forecast' ? ['--horizon', '1'] : []),
    ];
    const { code, stdout, stderr } = await cli.run([command, '-', ...options], `at,sold\n${rows}\n`);
    expect({ code, stdout }).toEqual({ code: 1, stdout: '' });
    return stderr;
  };
  expect(await refusal('detect', `${at(0)},1`, 'sol')).toMatch(/no field “sol”.*sold/);
  expect(await refusal('detect', `${at(0)},1\n${at(1)},many`)).toContain(
    'Row 2: sold is "many", which is not a number',
  );
  expect(await refusal('detect', `${at(50)},1\n${at(1)},2`)).toContain('Sort the file by time');
  expect(await refusal('forecast', `${at(0)},1\n${at(0)},2`)).toContain('--series');
});
