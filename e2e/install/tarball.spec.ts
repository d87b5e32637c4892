import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import getPort from 'get-port';
import { SALES_APP } from '@/e2e/cli/fixtures';
import { submitSetup } from '@/e2e/support/admin';
import { Api } from '@/e2e/support/api';

const CHECKOUT = join(import.meta.dirname, '../..');
const SETUP_LINK = /http:\S+\/setup\?token=[\w-]+/;

test.skip(!process.env.CI, 'It installs every dependency again, so it runs only with CI=true.');

let folder: string;
test.beforeAll(() => {
  folder = mkdtempSync(join(tmpdir(), 'streamgauge-install-'));
});
test.afterAll(() => rmSync(folder, { recursive: true, force: true }));

function installTarball(): string {
  // Without what `npm test` says about the checkout, as in a user's own shell.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
  );
  execFileSync('npm', ['pack', '--silent', '--pack-destination', folder], { cwd: CHECKOUT, env });
  const [tarball] = readdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  execFileSync('npm', ['install', '--no-audit', '--no-fund', '--prefer-offline', `./${tarball}`], {
    cwd: folder,
    env,
    stdio: 'pipe',
  });
  return join(folder, 'node_modules/.bin/streamgauge');
}

function salesOf(bytes: number) {
  const totals = new Map<string, number>();
  let body = '';
  let events = 0;
  for (; body.length < bytes; events++) {
    const sale = { at: 1.7e12 + events * 100, shop: `shop ${events % 7}`, cents: (events * 7919) % 10_000 };
    totals.set(sale.shop, (totals.get(sale.shop) ?? 0) + sale.cents);
    body += `${JSON.stringify(sale)}\n`;
  }
  return { body, events, totals: [...totals].map(([shop, total]) => ({ shop, total })) };
}

test('the packed product installs, serves its pages and adds up a 30 MB body exactly', async ({ page }) => {
  test.setTimeout(10 * 60_000);
  const command = installTarball();
  const port = await getPort();
  const token = randomUUID();
  const server = spawn(command, ['start', '--port', String(port)], {
    cwd: folder,
    env: { ...process.env, STREAMGAUGE_ADMIN_TOKEN: token },
  });
  const closed = once(server, 'close');
  let log = '';
  for (const output of [server.stdout, server.stderr]) output.on('data', (text) => (log += text));

  try {
    await expect.poll(() => log, { timeout: 60_000 }).toMatch(SETUP_LINK);
    const api = new Api(`http://127.0.0.1:${port}`, token);
    await expect(() => api.call('GET', '/health')).toPass({ timeout: 60_000 });

    await page.goto(SETUP_LINK.exec(log)![0]);
    await submitSetup(page);
    await expect(page.getByRole('link', { name: 'Open the demo' })).toBeVisible();

    const { body, events, totals } = salesOf(30 * 2 ** 20);
    await api.apply(SALES_APP);
    const reply = await api.call('POST', '/topics/sales/events', body, { 'Content-Type': 'application/x-ndjson' });
    expect(reply).toEqual({ accepted: events });
    await expect
      .poll(() => api.call('GET', '/apps/sales'), { timeout: 120_000 })
      .toMatchObject({ processed: events, lag: 0 });
    for (const dataset of ['sales', 'shops']) {
      expect(await api.query({ dataset, measures: { total: 'SUM(cents)' }, by: ['shop'], orderBy: 'shop' })).toEqual(
        totals,
      );
    }
  } finally {
    server.kill();
    await closed;
  }
});
