import { freshness } from '@/e2e/dashboards/shop';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';

test.use({ demo: true });

test('every page passes axe, in light and in dark', async ({ page, api, stranger }) => {
  test.slow();
  await api.caughtUp('demo-orders');
  async function check(path?: string): Promise<void> {
    if (path) await page.goto(path);
    await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
    await expectAccessible(page);
  }

  const lists = ['/', '/dashboards', '/new-dashboard', '/walls', '/apps', '/apps/demo-orders', '/settings/tokens'];
  for (const path of [...lists, '/wall?dashboard=demo-orders', '/wall/unknown']) await check(path);

  await page.goto('/dashboards/demo-orders?f.region=France');
  await expect(freshness(page)).not.toHaveText('Connecting');
  await page.getByRole('button', { name: 'Add a filter' }).click();
  await check();

  await check('/dashboards/demo-orders/records?tile=0&range=7d');
  await page.getByRole('cell').getByRole('link').first().click();
  await expect(page.getByRole('list', { name: 'Events' })).toBeVisible();
  await check();

  await page.goto('/new-dashboard?dataset=demo-orders&blank');
  await page.getByRole('button', { name: 'Add tile' }).click();
  await check();
  await page.getByRole('button', { name: /^Funnel/ }).click();
  await page.getByRole('button', { name: 'More options' }).click();
  await check();

  await stranger.goto('/sign-in');
  await expectAccessible(stranger);
});
