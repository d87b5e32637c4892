import type { Page } from '@playwright/test';
import { figure, freshness, sale, SHOP, tile } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

test.beforeEach(({ api }) => api.apply(SHOP));

function setHidden(page: Page, value: boolean) {
  return page.evaluate((hidden) => {
    Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, value);
}

test('a posted event changes the tiles without a reload', async ({ page, api }) => {
  await page.goto('/dashboards/shop');
  await expect(figure(page, 'Revenue')).toHaveText('€0');
  await expect(tile(page, 'Products')).toContainText('No records yet');
  await expect(freshness(page)).toHaveText('Waiting for events');
  let loads = 0;
  page.on('load', () => loads++);

  await api.send('sales', sale(40));
  await expect(figure(page, 'Revenue')).toHaveText('€40.00');
  await api.send('sales', sale(60, { product: 'Coffee' }));
  await expect(figure(page, 'Revenue')).toHaveText('€100.00');
  await expect(tile(page, 'Products').getByRole('listitem')).toHaveText(['Coffee60', 'Tea40']);
  await expect(tile(page, 'Over time').getByRole('listitem')).toHaveText(['Coffee', 'Tea']);
  await expect(freshness(page)).toHaveText('Live');
  expect(loads).toBe(0);
});

test('ten visible tabs all stay live, and a hidden one catches up when shown', async ({ page, api }) => {
  const tabs = [page];
  while (tabs.length < 10) tabs.push(await page.context().newPage());
  // Each has a view of its own, so that none could be served by another's feed.
  for (const [index, tab] of tabs.entries()) await tab.goto(`/dashboards/shop?f.product=Tea&f.product=${index}`);

  await api.send('sales', sale(40));
  for (const tab of tabs) await expect(figure(tab, 'Revenue')).toHaveText('€40.00');

  await setHidden(page, true);
  await api.send('sales', sale(2));
  for (const tab of tabs.slice(1)) await expect(figure(tab, 'Revenue')).toHaveText('€42.00');
  await expect(figure(page, 'Revenue')).toHaveText('€40.00');

  // The tab that started the shared stream need not stay.
  await setHidden(page, false);
  await expect(figure(page, 'Revenue')).toHaveText('€42.00');
  await page.close();
  await api.send('sales', sale(1));
  await expect(figure(tabs[9], 'Revenue')).toHaveText('€43.00');
});

test('an open dashboard follows its definition, and a failing tile leaves the rest working', async ({ page, api }) => {
  // As in a browser that has none, where each tab holds its own stream.
  await page.addInitScript(() => Object.assign(window, { SharedWorker: undefined }));
  await page.goto('/dashboards/shop');
  await expect(figure(page, 'Revenue')).toHaveText('€0');

  await api.apply(`${SHOP}  - { type: kpi, title: Refunds, dataset: refunds, measure: COUNT(*) }`);
  await api.send('sales', [sale(40), sale('free')]);
  await expect(tile(page, 'Refunds')).toContainText('No such dataset');
  await expect(figure(page, 'Revenue')).toHaveText('€40.00');
  await expect(tile(page, 'Revenue')).toContainText('Left out 1 value of amount');
});

test('the stream is neither compressed nor buffered, and needs a sign-in', async ({ api, server }) => {
  const reply = await api.fetch('GET', '/dashboards/shop/stream', undefined, { 'Accept-Encoding': 'gzip' });
  expect(Object.fromEntries(reply.headers)).toMatchObject({
    'cache-control': 'no-cache, no-transform',
    'x-accel-buffering': 'no',
  });
  expect(reply.headers.has('content-encoding')).toBe(false);
  await reply.body?.cancel();

  expect((await fetch(`${server.url}/api/v1/dashboards/shop/stream`)).status).toBe(401);
  expect((await api.fetch('GET', '/dashboards/shop/stream?range=soon')).status).toBe(400);
  expect((await api.fetch('GET', '/dashboards/missing/stream')).status).toBe(404);
});
