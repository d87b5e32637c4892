import { figure, freshness, sale, SHOP } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

const boardOf = (name: string) => `
kind: dashboard
name: ${name}
dataset: sales
tiles: [{ type: kpi, title: Sales, measure: COUNT(*) }]
`;

test.beforeEach(async ({ api }) => {
  await api.apply([SHOP, boardOf('counter'), boardOf('private')].join('---'));
  await api.send('sales', sale(40));
});

test('a wall and a dashboard look stale while the server is down, and a wall ends when its link is revoked', async ({
  page,
  stranger,
  api,
  server,
}) => {
  await page.goto('/walls');
  await page.getByLabel('Name').fill('Shop floor');
  await page.getByLabel('Shop', { exact: true }).check();
  await page.getByRole('button', { name: 'Create link' }).click();
  const link = await page.getByLabel('New wall link').innerText();

  await stranger.setViewportSize({ width: 1920, height: 1080 });
  await stranger.goto(`${link}?f.product=Coffee&range=15m`);
  await stranger.getByRole('button', { name: 'Stay on this screen' }).click();
  const revenue = figure(stranger, 'Revenue');
  await expect(revenue).toHaveText('€40.00');
  expect(await revenue.evaluate((data) => parseFloat(getComputedStyle(data).fontSize))).toBeGreaterThanOrEqual(96);

  await page.goto('/dashboards/shop');
  await expect(figure(page, 'Revenue')).toHaveText('€40.00');

  await server.stop();
  for (const screen of [stranger, page]) {
    await expect(freshness(screen)).toHaveText('Reconnecting');
    await expect(screen.locator('.tile-grid')).toHaveCSS('filter', 'grayscale(1)');
    await expect(figure(screen, 'Revenue')).toHaveText('€40.00');
  }
  await server.start();
  await api.send('sales', sale(2));
  for (const screen of [stranger, page]) {
    await expect(figure(screen, 'Revenue')).toHaveText('€42.00');
    await expect(freshness(screen)).toHaveText('Live');
  }

  await page.goto('/walls');
  await page.getByRole('button', { name: 'Revoke' }).click();
  await page.getByRole('button', { name: 'Revoke for good' }).click();
  await expect(stranger.getByText('Its link has been revoked')).toBeVisible();
  await expect(revenue).toHaveCount(0);
});

test('a wall shows its dashboards in turn, and its link opens no other', async ({ stranger, api, server }) => {
  const request = JSON.stringify({ name: 'Hall', dashboards: ['counter', 'shop'], seconds: 2 });
  const { path } = await api.call<{ path: string }>('POST', '/wall/links', request);
  await stranger.goto(path);
  for (const title of ['counter', 'Shop', 'counter'])
    await expect(stranger.getByRole('heading', { level: 1 })).toHaveText(title);

  const revision = (await api.fetch('GET', '/definitions/dashboard/private')).headers.get('etag')!;
  const feed = { link: path.split('/').at(-1), id: JSON.parse(revision).split('.')[0] };
  const ask = (one: object) =>
    fetch(`${server.url}/api/v1/wall/stream`, { method: 'POST', body: JSON.stringify({ feeds: { one } }) });
  expect(await (await ask(feed)).text()).toMatch(/^data: {"type":"refused".*no such dashboard.*\n\n$/);
  expect((await ask({ ...feed, search: 'range=all' })).status).toBe(400);
  expect((await ask({ ...feed, link: 'guess' })).status).toBe(401);
});
