import { exec } from 'node:child_process';
import { promisify } from 'node:util';
import { figure } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

test('the copied curl line puts a first event on a dashboard', async ({ page, context }) => {
  await page.getByRole('button', { name: 'Apply these definitions' }).click();
  await expect(page.getByRole('button', { name: 'Applied' })).toBeDisabled();
  await page.getByRole('button', { name: 'Create a token' }).click();
  const terminal = page.getByRole('figure', { name: 'Terminal' });
  await expect(terminal).not.toContainText('YOUR_TOKEN');
  await terminal.getByRole('button', { name: 'Copy' }).click();
  await expect(terminal).toContainText('Copied');
  const command = await page.evaluate(() => navigator.clipboard.readText());

  const opening = context.waitForEvent('page');
  await page.getByRole('link', { name: 'Open your dashboard' }).click();
  const dashboard = await opening;
  await expect(figure(dashboard, 'Sales')).toHaveText('0');

  const { stdout } = await promisify(exec)(command);
  expect(JSON.parse(stdout)).toEqual({ accepted: 1 });
  await expect(figure(dashboard, 'Revenue')).toHaveText('4.5');
});

test('the starter never replaces a user’s own app', async ({ page, api }) => {
  await api.apply('{ kind: app, name: my-sales, ingress: { topic: tills, egresses: [{ dataset: tills }] } }');
  await page.getByRole('button', { name: 'Apply these definitions' }).click();
  await expect(page.getByText('This would replace your own app')).toBeVisible();
  expect(await api.caughtUp('my-sales')).toMatchObject({ topic: 'tills' });
});
