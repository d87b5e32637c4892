import { Api } from '@/e2e/support/api';
import { expect, test } from '@/e2e/support/fixtures';

test('a token is shown once, and works until it is revoked', async ({ server, page }) => {
  await page.goto('/settings/tokens');
  await page.getByLabel('Name').fill('Web shop');
  await page.getByRole('button', { name: 'Create token' }).click();
  const token = await page.getByLabel('New token').innerText();
  const row = page.getByRole('row', { name: 'Web shop' });
  await expect(row).toContainText('Never');

  const shop = new Api(server.url, token);
  expect(await shop.send('sales', { total: 1 })).toEqual({ accepted: 1 });

  await page.reload();
  await expect(row).not.toContainText('Never');
  expect(await page.content()).not.toContain(token);

  await row.getByRole('button', { name: 'Revoke' }).click();
  await row.getByRole('button', { name: 'Revoke for good' }).click();
  await expect(page.getByText('No tokens yet')).toBeVisible();
  expect((await shop.fetch('GET', '/apps')).status).toBe(401);
});

test('a page that was left open makes no token once its session has ended', async ({ server, page }) => {
  await page.goto('/settings/tokens');
  await page.getByLabel('Name').fill('Too late');
  await page.context().clearCookies();
  await page.getByRole('button', { name: 'Create token' }).click();
  await expect(page).toHaveURL(/\/sign-in/);

  const reply = await fetch(`${server.url}/settings/tokens`, {
    headers: { Authorization: `Bearer ${server.adminToken}` },
  });
  expect(await reply.text()).toContain('No tokens yet');
});
