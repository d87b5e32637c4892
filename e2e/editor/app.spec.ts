import { readdirSync, readFileSync } from 'node:fs';
import { box, button, expectYaml, step } from '@/e2e/editor/support';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';
import { loadDefinitions } from '@/lib/definitions/load';

const event = (order: number, status: string, minute: number, net: unknown = 10) => ({
  orderId: order,
  status,
  at: `2024-05-17T09:${String(minute).padStart(2, '0')}:00Z`,
  net,
});

const ORDERS = [1, 2, 3].flatMap((order) => [event(order, 'placed', order), event(order, 'shipped', 11 * order)]);

test('an app is built from a topic’s events with no YAML, and its figures are the preview’s', async ({ page, api }) => {
  await api.send('orders', [...ORDERS, { status: 'heartbeat' }]);
  await page.goto('/new-app');
  await page.getByRole('link', { name: 'orders 7 events' }).click();
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(button(preview, '7 passed')).toBeVisible();

  await button(page, 'Use at').click();
  await expect(preview).toContainText('The event has no time: at is missing.');

  const selector = box(page, 'Selector');
  await selector.fill('statsu <>');
  await expect(selector).toHaveAttribute('aria-invalid', 'true');
  await selector.fill("statsu <> 'heartbeat'");
  await expect(selector).toHaveAccessibleDescription('No sample has a field “statsu”. Did you mean “status”?');
  await expect(step(page, 'ingress')).toContainText('1 unknown field');
  await selector.clear();
  await selector.pressSequentially('sta');
  await page.getByRole('option', { name: 'status' }).click();
  await selector.pressSequentially(" <> 'he");
  await page.getByRole('option', { name: "'heartbeat'" }).click();
  await expect(selector).toHaveText("status <> 'heartbeat'");
  await button(preview, '1 filtered').click();
  await expect(preview).toContainText('The selector is not met: status is "heartbeat".');

  await button(page, 'Add operation').click();
  await button(page, 'Duration between two steps From placed to shipped, for each orderId').click();
  await expect(preview.getByRole('row')).toContainText(['durationMs', '600000', '1200000', '1800000']);
  await button(page, 'Add operation').click();
  await button(page, 'Adjust first: Running total').click();
  await button(page, 'Add').click();
  await expect(preview.getByRole('row')).toContainText(['totalNet', '30', '30']);
  await expectAccessible(page);
  await preview.getByRole('combobox', { name: 'Samples from' }).selectOption('Pasted events');
  await box(page, 'Pasted events').fill(JSON.stringify([event(9, 'placed', 0, 77)], null, 2));
  await expect(preview.getByRole('row')).toContainText(['totalNet', '77']);
  await button(page, 'Remove operation').click();
  await expect(step(page, 'contexts[1]')).toBeHidden();

  await page.getByRole('link', { name: 'Apps' }).click();
  await button(page, 'Keep editing').click();
  await button(page, 'Save').click();
  await page.waitForURL('/apps/orders');
  expect(await api.caughtUp('orders')).toMatchObject({ processed: 6, filtered: 1 });
  expect(await api.query({ dataset: 'orders-duration', measures: { ms: 'AVG(durationMs)' } })).toEqual([
    { ms: 1_200_000 },
  ]);
});

const SHOP = `# Sales, before VAT.
kind: app
name: shop
ingress:
  topic: orders
  time: at
  transformer:
    set:
      euros: net * 1 # Cents are dropped upstream.
  egresses:
    - dataset: sales
`;
const BOARD = 'kind: dashboard\nname: board\ndataset: sales\ntiles: [{ type: kpi, title: Sales, measure: SUM(euros) }]';

test('an app is mended against its rejected events, saved either way, and rolled back', async ({ page, api }) => {
  await api.apply(`${SHOP}---\n${BOARD}`);
  await api.send('orders', [event(1, 'placed', 1), event(2, 'placed', 2, '12 EUR')]);
  const total = async () => {
    await api.caughtUp('shop');
    return (await api.query({ dataset: 'sales', measures: { sum: 'SUM(euros)' } }))[0].sum;
  };
  expect(await total()).toBe(10);

  await page.goto('/apps/shop/edit?samples=rejected');
  const preview = page.getByRole('region', { name: 'Preview' });
  await expect(button(preview, '1 rejected')).toBeVisible();
  const mended = "REPLACE(net, ' EUR', '') * 1";
  await box(page, 'Set 1').fill(mended);
  await expect(preview.getByRole('group', { name: 'Out' })).toContainText('euros12');
  await button(page, 'YAML').click();
  await expectYaml(page, SHOP.replace('net * 1', mended));

  await box(page, 'YAML').fill(SHOP.replace('net * 1', mended).replace('time:', 'tiem:'));
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText(
    'Line 6 Unknown key “tiem”. Did you mean “time”?',
  );
  await box(page, 'YAML').fill(SHOP.replace('net * 1', mended).replace('sales', 'takings'));
  await expect(step(page, 'ingress.egresses[0]')).toContainText('takings');
  await expect(page.getByRole('list', { name: 'What depends on it' })).toHaveText(
    'The dashboard board needs dataset “sales”.',
  );
  await button(page, 'Form').click();
  await step(page, 'ingress.egresses[0]').click();
  await box(page, 'Dataset').fill('sales');

  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('Reads 2 events again');
  await expectAccessible(page);
  await button(page, 'Save and rebuild').click();
  await page.waitForURL('/apps/shop');
  await expect.poll(total).toBe(22);

  await page.goto('/apps/shop/edit');
  await button(page, 'Versions').click();
  await expect(page.getByRole('group', { name: 'Changes' })).toContainText(mended);
  await button(page, /^Version 1/).click();
  await button(page, 'Roll back to version 1').click();
  await page.getByRole('radio', { name: 'Go on from here' }).check();
  await button(page, 'Save and go on').click();
  await page.waitForURL('/apps/shop');
  await api.send('orders', [event(3, 'placed', 3, 1), event(4, 'placed', 4, '5 EUR')]);
  expect(await total()).toBe(23);

  await api.call('PUT', '/definitions?edit=continue', SHOP.replace('net * 1', 'net * 100'));
  await api.send('orders', event(5, 'placed', 5, 1));
  expect(await total()).toBe(123);
  await api.call('POST', '/definitions/app/shop/roll-back', '{"version": 2}');
  await expect.poll(total).toBe(29);
  const { versions } = await api.call<{ versions: object[] }>('GET', '/definitions/app/shop/versions');
  expect(versions).toMatchObject([{ version: 5 }, {}, { source: SHOP, author: 'ada@example.com' }, {}, {}]);

  expect((await api.fetch('DELETE', '/definitions/app/shop')).status).toBe(409);
  await page.goto('/apps/shop/edit');
  await button(page, 'Delete app').click();
  await expect(page.getByRole('dialog')).toContainText('The dashboard board needs dataset “sales”.');
  await button(page, 'Delete all the same').click();
  await page.waitForURL('/apps');
});

test('showing every step of an example in its form, and then its YAML, changes nothing', async ({ page, api }) => {
  const apps = readdirSync('examples', { recursive: true, encoding: 'utf8' })
    .filter((file) => /^(orders|loans).definitions\.yaml$/.test(file))
    .flatMap((file) => loadDefinitions(readFileSync(`examples/${file}`, 'utf8').replaceAll('demo-', '')))
    .filter(({ definition }) => definition.kind === 'app');
  expect(apps.length).toBeGreaterThan(1);
  for (const { definition, source } of apps) {
    await api.apply(source);
    await page.goto(`/apps/${definition.name}/edit`);
    await expect(box(page, 'Time')).toBeVisible();
    for (const each of await page.locator('[data-step]').all()) {
      await each.click();
      await expect(each).toHaveAttribute('aria-current', 'true');
    }
    await button(page, 'YAML').click();
    await expect(box(page, 'YAML')).toContainText(`name: ${definition.name}`);
    await button(page, 'Form').click();
    await expect(page.getByText('Editing', { exact: true })).toBeVisible();
    await expect(button(page, 'Undo')).toBeDisabled();
  }
});
