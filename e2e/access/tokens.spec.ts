import { Api } from '@/e2e/support/api';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';

test('a token is shown once, sends only to its topics, and works until it is revoked', async ({
  server,
  api,
  page,
}) => {
  await page.goto('/settings/tokens');
  await page.getByRole('button', { name: 'New token' }).click();
  await page.getByLabel('Name').fill('Web shop');
  await page.getByLabel('Only to these topics').fill('sales, no/such');
  await page.getByRole('button', { name: 'Create token' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('topics[1]');
  await expectAccessible(page);
  await page.getByLabel('Only to these topics').fill('sales, returns');
  await page.getByRole('button', { name: 'Create token' }).click();
  const token = await page.getByLabel('Token', { exact: true }).innerText();
  await page.getByRole('button', { name: 'Done' }).click();
  const row = page.getByRole('listitem', { name: 'Web shop' });
  await expect(row).toContainText(/May send only to sales, returns.*Never used/);

  const shop = new Api(server.url, token);
  expect(await shop.send('sales', { total: 1 })).toEqual({ accepted: 1 });
  await expect(shop.send('pay', { total: 1 })).rejects.toThrow(/403.*only to: sales, returns/);

  await page.reload();
  await expect(row).not.toContainText('Never');
  expect(await page.content()).not.toContain(token);

  await row.getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Revoke' }).click();
  await expect(page.getByText('No tokens yet')).toBeVisible();
  expect((await shop.fetch('GET', '/apps')).status).toBe(401);

  await test.step('a page that was left open makes no token once its session has ended', async () => {
    await page.getByRole('button', { name: 'New token' }).click();
    await page.getByLabel('Name').fill('Too late');
    await page.context().clearCookies();
    await page.getByRole('button', { name: 'Create token' }).click();
    await expect(page).toHaveURL(/\/sign-in/);
    expect(await api.call('GET', '/tokens')).toEqual({ tokens: [] });
  });
});
