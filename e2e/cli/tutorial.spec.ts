import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@/e2e/support/fixtures';

const ROOT = join(import.meta.dirname, '../..');
const tutorial = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
const blocks = (language) =>
  [...tutorial.matchAll(new RegExp(`\`\`\`${language}\\n([^]*?)\`\`\``, 'g'))].map(([, text]) => text);

test('the tutorial works as written', async ({ page, server }) => {
  const cwd = mkdtempSync(join(tmpdir(), 'streamgauge-tutorial-'));
  const files = { 'tickets.csv': blocks('csv')[0], 'tickets.yaml': blocks('yaml')[0], 'desk.yaml': blocks('yaml')[1] };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const env = { ...process.env, ROOT, STREAMGAUGE_URL: server.url, STREAMGAUGE_TOKEN: server.adminToken };
  const shell = (script) =>
    execFileSync('bash', ['-ec', `streamgauge() { node "$ROOT/bin/streamgauge.js" "$@"; }\n${script}`], {
      cwd,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    })
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const [, run, send, dashboard, close] = blocks('sh');

  expect(
    shell(run)
      .filter(({ _dataset }) => _dataset === 'tickets')
      .sort((a, b) => a.ticket.localeCompare(b.ticket)),
  ).toMatchObject([
    { _status: 'completed', timeToClose: 4 * 3_600_000 },
    { _status: 'completed', _events: 2 },
    { _status: 'timedOut' },
  ]);
  expect(shell(send).slice(-2)).toEqual([
    { team: 'Billing', tickets: 2, minutes: 20 },
    { team: 'Delivery', tickets: 1, minutes: 20 },
  ]);

  shell(dashboard);
  await page.goto('/dashboards/desk');
  const timedOut = page.getByRole('region', { name: 'Timed out' });
  await expect(timedOut.getByText('1', { exact: true })).toBeVisible();
  await page.screenshot({ path: test.info().outputPath('desk.png') });
  shell(close);
  await expect(timedOut.getByText('0', { exact: true })).toBeVisible();
  rmSync(cwd, { recursive: true });
});
