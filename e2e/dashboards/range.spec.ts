import { figure, sale, SHOP, tile } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

test.beforeEach(({ api }) => api.apply(SHOP));

test('the time range lives in the URL', async ({ page, api }) => {
  await api.send('sales', [sale(100, { hoursAgo: 96 }), sale(8, { hoursAgo: 30 }), sale(10)]);
  await api.caughtUp('shop');
  await page.goto('/dashboards/shop');
  await expect(figure(page, 'Revenue')).toHaveText('€10.00');
  await expect(tile(page, 'Revenue')).toContainText('25%vs the day before');

  await page.getByRole('button', { name: 'Time range' }).click();
  await page.getByRole('button', { name: 'Last 7 days' }).click();
  await expect(page).toHaveURL('/dashboards/shop?range=7d');
  await expect(figure(page, 'Revenue')).toHaveText('€118.00');

  await page.goBack();
  await expect(figure(page, 'Revenue')).toHaveText('€10.00');

  await page.goto('/dashboards/shop?range=soon');
  await expect(page.getByText('“soon” is not a time range')).toBeVisible();
  await expect(figure(page, 'Revenue')).toHaveText('€10.00');
});

test('an open dashboard moves to the days of a file that is imported', async ({ page, api }) => {
  await page.goto('/dashboards/shop');
  await expect(figure(page, 'Revenue')).toHaveText('€0');
  await api.send('sales', { amount: 5, at: '2021-06-01 12:00:00' });
  await expect(figure(page, 'Revenue')).toHaveText('€5.00');
});

test('an old file opens on its own days, and can be narrowed to some of them', async ({ page, api }) => {
  await api.send('sales', [
    { amount: 5, at: '2021-06-01 12:00:00' },
    { amount: 7, at: '2021-06-09 12:00:00' },
  ]);
  await api.caughtUp('shop');
  await page.goto('/dashboards/shop');
  await expect(figure(page, 'Revenue')).toHaveText('€12.00');

  await page.getByRole('button', { name: 'Time range: 1 Jun – 9 Jun 2021' }).click();
  await page.getByLabel('From').fill('2021-06-09');
  await page.getByRole('button', { name: 'Show these days' }).click();
  await expect(page).toHaveURL('/dashboards/shop?from=2021-06-09&to=2021-06-09');
  await expect(figure(page, 'Revenue')).toHaveText('€7.00');
});
