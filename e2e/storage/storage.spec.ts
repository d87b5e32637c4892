import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';

const SHOP = `
kind: app
name: shop
ingress:
  topic: orders
  time: at
  transformer: { set: { buyer: HASH(email) }, drop: [email] }
  egresses: [{ dataset: sales }]
---
# Kept for the auditors.
kind: dataset
name: sales
description: One row for each order.`;

const ANN = 'ann@example.com';
const orders = Array.from({ length: 120 }, (_, n) => ({
  order: `A-${n}`,
  at: new Date(Date.now() - (119.5 - n) * 86_400_000).toISOString(),
  email: n % 40 === 7 ? ANN : `buyer${n}@example.com`,
  net: n,
  ...(n === 100 && { giftFor: ANN, note: '<b>wrap it</b>' }),
}));

test.beforeEach(async ({ api }) => {
  await api.apply(SHOP);
  await api.send('orders', orders);
  await api.caughtUp('shop');
});

test('an admin looks inside a topic and a dataset, and sets a retention', async ({ page, api }) => {
  await page.goto('/data');
  await expect(page.getByRole('row', { name: /orders/ })).toContainText(/120.*Sent from outside.*app shop/);
  await page.getByRole('link', { name: 'orders' }).click();
  const events = page.getByRole('region', { name: 'Events' }).getByRole('listitem');
  await expect(events.first()).toContainText('A-119');
  await page.getByRole('link', { name: 'Older' }).click();
  await expect(events.first()).toContainText('A-69');
  await page.getByRole('searchbox').fill('WRAP it');
  await page.keyboard.press('Enter');
  await expect(events).toHaveCount(1);
  await events.locator('summary').press('Enter');
  await expect(page.getByRole('figure', { name: 'Event' })).toContainText('"note": "<b>wrap it</b>"');
  await expectAccessible(page);
  expect(await api.call('GET', '/topics/orders?from=earliest&limit=1')).toMatchObject({
    events: [{ offset: 0 }],
    next: '0-1',
  });

  await page.goto('/data/datasets/sales');
  await expect(page.getByRole('region', { name: 'Fields' })).toContainText('net number');
  await page.getByRole('searchbox').fill('net >');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('main').getByRole('alert')).toBeVisible();
  await page.getByRole('searchbox').fill('net >= 60');
  await page.keyboard.press('Enter');
  await page.getByRole('link', { name: 'Earlier' }).click();
  await expect(page.getByText('51–60 of 60 records')).toBeVisible();

  await page.goto('/settings/storage');
  await page.getByRole('button', { name: 'Keep sales' }).click();
  await page.getByRole('combobox').selectOption('d');
  await page.getByLabel('How many').fill('30');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save and delete older data' }).click();
  await expect(page.getByRole('row', { name: /sales/ }).getByRole('cell').first()).toHaveText('30');
  const exported = await (await api.fetch('GET', '/definitions', undefined, { Accept: 'application/yaml' })).text();
  expect(exported).toContain('# Kept for the auditors.');
  expect(exported).toContain('retention: 30d');
});

test('an admin finds one person’s records, erases them, and reads the report', async ({ page, api, server }) => {
  await page.goto('/settings/erase');
  async function find(): Promise<void> {
    await page.getByLabel('Field', { exact: true }).fill('email');
    await page.getByLabel('Value, exactly').fill(ANN);
    await page.getByRole('button', { name: 'Find records' }).click();
  }
  await find();
  await expect(page.getByRole('checkbox', { name: /buyer/ })).toBeChecked();
  await expect(page.getByRole('button', { name: 'Erase 6 records' })).toBeVisible();
  await page
    .getByRole('checkbox', { name: /giftFor/ })
    .first()
    .check();
  await page.getByRole('button', { name: 'Erase 8 records' }).click();
  await page.getByRole('button', { name: 'Erase', exact: true }).click();

  const report = page.getByRole('region', { name: 'Erasures' });
  await expect(report).toContainText('Done', { timeout: 60_000 });
  await expect(report).toContainText('4 events removed from topic “orders”.');
  await expect(report).toContainText('Backups');
  expect(await api.query({ dataset: 'sales', measures: { orders: 'COUNT(*)' } })).toEqual([{ orders: 116 }]);
  await find();
  await expect(page.getByText('No topic or dataset has this value. Last erased')).toBeVisible();
  await expectAccessible(page);

  expect(JSON.stringify(await api.call('GET', '/erasures')) + server.log).not.toContain(ANN);
  expect((await api.fetch('POST', '/erasures', JSON.stringify({ field: 'email', value: '' }))).status).toBe(400);
});
