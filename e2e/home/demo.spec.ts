import { figure, freshness, tile } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

test.use({ demo: true });

test('the demo is live, labelled, and leads to one order’s events and to a forecast', async ({ page, api }) => {
  // It loads weeks of history for each showcase.
  test.slow();
  await expect(freshness(page)).toHaveText('Live', { timeout: 60_000 });
  await page.getByRole('link', { name: 'Open the demo' }).click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Orders');
  await expect(page.getByText('Simulated data')).toBeVisible();
  await expect(figure(page, 'Orders')).toHaveText(/^[\d,]{3,}$/);
  await expect(tile(page, 'Where payments fail').getByRole('row').nth(1)).toContainText('GermanyMobile app');
  await expect(page.locator('[aria-busy=true]')).toHaveCount(0);
  await expect(page.getByText(/No matching records|No such dataset|query failed|could not be drawn/)).toHaveCount(0);

  const views = await figure(page, 'Product views').innerText();
  await expect(figure(page, 'Product views')).not.toHaveText(views);

  await tile(page, 'Overdue orders').getByRole('link').first().click();
  await expect(page.getByRole('list', { name: 'Events' }).getByRole('listitem').first()).toContainText('created');
  await expect(page.getByRole('list', { name: 'Events' })).not.toContainText('@example.com');

  await page.goto('/dashboards/demo-town-bikes');
  await expect(tile(page, 'Forecast against actual')).toContainText('80% band', { timeout: 60_000 });
  await expect(tile(page, 'Journeys')).toContainText('Forecast to reach');
  await expect(page.getByText(/No matching records|No such|query failed|could not be drawn/)).toHaveCount(0);
  const { topics } = await api.call<{ topics: { name: string }[] }>('GET', '/topics');
  expect(topics.map(({ name }) => name)).toContain('demo-BIKESHARING.PREDICTIONS');
});

test('the demo is removed in one step, after asking, and stays away', async ({ page, api, server }) => {
  await page.getByRole('button', { name: 'Remove the demo' }).click();
  await page.getByRole('button', { name: 'Keep it' }).click();
  await page.getByRole('button', { name: 'Remove the demo' }).click();
  await page.getByRole('button', { name: 'Remove for good' }).click();
  await expect(page.getByText('Simulated data')).toHaveCount(0, { timeout: 60_000 });

  await server.restart();
  await page.goto('/dashboards');
  await expect(page.getByText('No dashboards yet')).toBeVisible();
  for (const path of ['/datasets', '/topics', '/apps']) {
    expect(JSON.stringify(await api.call('GET', path))).not.toContain('demo-');
  }
});
