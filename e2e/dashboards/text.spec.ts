import { sale, SHOP, tile } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

const MARKUP = `<b id="bold">O'Neil's "tea" & \`cake\`</b>`;

test.beforeEach(({ api }) => api.apply(SHOP));

test('markup in an event stays text, in tiles and in its own records', async ({ page, api }) => {
  await api.send('sales', [sale(3, { product: MARKUP, hoursAgo: 2 }), sale(9), sale(4, { product: MARKUP })]);
  await page.goto('/dashboards/shop');
  for (const name of ['Over time', 'Products', 'Latest']) await expect(tile(page, name)).toContainText(MARKUP);
  await expect(page.locator('#bold')).toHaveCount(0);

  await tile(page, 'Latest').getByRole('link', { name: MARKUP }).first().click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(MARKUP);
  await expect(page.getByRole('list', { name: 'Events' }).getByRole('listitem')).toHaveText([
    /amount3$/,
    /2h later.*amount4$/,
  ]);
  await expect(page.locator('#bold')).toHaveCount(0);
});

test('an app’s page shows a rejected event as text, with its reason', async ({ page, api }) => {
  await page.goto('/apps');
  await page.getByRole('link', { name: 'shop' }).click();
  const rejected = page.getByRole('region', { name: 'Rejected events' });
  await expect(rejected).toContainText('None.');

  await api.send('sales', { product: '<b id=bold>Tea</b>', at: 'teatime' });
  await rejected.getByText('teatime').first().click();
  await expect(rejected.locator('code')).toContainText('<b id=bold>Tea</b>');
  await expect(page.locator('#bold')).toHaveCount(0);
});
