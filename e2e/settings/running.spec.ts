import { setTimeout as sleep } from 'node:timers/promises';
import { figure } from '@/e2e/dashboards/shop';
import { box, button, step } from '@/e2e/editor/support';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';

const SHOP = `
kind: app
name: shop
ingress:
  topic: orders
  transformer:
    set:
      euros: net * 1
  egresses:
    - dataset: sales
contexts:
  - name: buyer
    key: { buyer: buyer }
    operations:
      - name: spending
        fields: { total: SUM(euros) }
        egresses: [{ dataset: buyers }]
---
kind: dashboard
name: board
dataset: buyers
range: all
tiles:
  - { type: kpi, title: Sales, measure: SUM(total) }`;

const orders = (count: number, net: unknown = 1) =>
  Array.from({ length: count }, (_, n) => ({ buyer: `b${n % 50}`, net }));

test('a broken app is mended, its rejected events replayed, and it is rebuilt under load with no gap', async ({
  page,
  api,
}) => {
  await api.apply(SHOP);
  await api.send('orders', orders(100));
  const edit = async (expression: string, way: string, save: string) => {
    await box(page, 'Set 1').fill(expression);
    await button(page, 'Save').click();
    await page.getByRole('radio', { name: way }).check();
    await button(page, save).click();
    await page.waitForURL('/apps/shop');
  };

  await page.goto('/apps/shop/edit');
  await edit('buyer * net', 'Go on from here', 'Save and go on');
  await api.send('orders', [...orders(400), { buyer: 'b1', net: 'n/a' }]);
  const rejected = page.getByRole('region', { name: 'Rejected events' });
  await rejected.getByText('401 rejected').click();
  await expect(rejected).toContainText('buyer is “…”, which is not a number.');
  await expect(rejected.locator('code').first()).toHaveText('{"buyer":"b1","net":"n/a"}');
  await expect(step(page, 'ingress')).toContainText('401 rejected');
  await expectAccessible(page);

  await rejected.getByRole('link', { name: 'Mend the app' }).click();
  await edit('net + 0', 'Go on from here', 'Save and go on');
  await button(page, 'Replay 401').click();
  await button(page, 'Replay 1').click();
  await expect(rejected).toContainText('net is “n/a”, which is not a number.');
  expect(await api.caughtUp('shop')).toMatchObject({ received: 501, processed: 500, rejected: 1 });
  await page.getByRole('textbox', { name: 'buyer' }).fill('b7');
  await button(page, 'Show its state').click();
  await expect(page.getByRole('row', { name: 'total' })).toHaveText('total10');

  await button(page, 'Pause').click();
  await expect(page.getByText('Paused', { exact: true })).toBeVisible();
  await api.send('orders', orders(60_000));
  expect(await api.call('GET', '/apps/shop')).toMatchObject({ received: 501, state: 'paused' });
  await button(page, 'Resume').click();
  await api.caughtUp('shop');

  const board = await page.context().newPage();
  await board.goto('/dashboards/board');
  await expect(figure(board, 'Sales')).toHaveAttribute('value', '60500');
  const shown = await figure(board, 'Sales').evaluateHandle((element) => {
    const values: number[] = [];
    const tile = element.closest('section')!;
    const note = () => values.push(Number(tile.querySelector('data')?.value));
    new MutationObserver(note).observe(tile, { subtree: true, childList: true, attributes: true });
    return values;
  });
  let sent = 60_500;
  let isLoading = true;
  const load = (async () => {
    for (; isLoading; await sleep(50)) sent += (await api.send('orders', orders(20))).accepted;
  })();
  await page.getByRole('link', { name: 'Edit' }).click();
  await edit('net * 1000', 'Rebuild', 'Save and rebuild');
  await expect.poll(async () => (await shown.jsonValue()).at(-1)).toBeGreaterThan(60_500_000);
  isLoading = false;
  await load;
  await expect(figure(board, 'Sales')).toHaveAttribute('value', String(sent * 1000));

  // Every figure that was shown is a whole number of events at the old price or the new, and that number never fell.
  const counts = (await shown.jsonValue()).map((value) => (value > sent ? value / 1000 : value));
  expect(counts).toEqual(counts.toSorted((a, b) => a - b));
  expect(counts.filter((count) => !(count >= 60_500 && count <= sent && count % 20 === 0))).toEqual([]);
});
