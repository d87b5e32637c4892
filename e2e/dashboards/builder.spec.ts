import type { Locator, Page } from '@playwright/test';
import { parse } from 'yaml';
import { loadInvoices, SALES, sourceOf } from '@/e2e/dashboards/invoices';
import { figure, tile } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

test.beforeEach(({ api }) => loadInvoices(api));

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const control = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true });
const titles = (page: Page) => page.getByRole('region').getByRole('heading');

async function drag(page: Page, from: Locator, to: { x: number; y: number }): Promise<void> {
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 6 });
  await page.mouse.up();
}

/** Presses Tab until the focus is there, which fails if the keyboard cannot reach it. */
async function tabTo(target: Locator, key = 'Tab'): Promise<void> {
  await expect(target).toBeVisible();
  for (let presses = 0; presses < 40; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) break;
    await target.page().keyboard.press(key);
  }
  await expect(target).toBeFocused();
}

test('a dashboard is built by mouse, with a live preview', async ({ page, api }) => {
  await page.goto('/dashboards');
  await page.getByRole('link', { name: 'New dashboard' }).click();
  await page.getByRole('listitem').filter({ hasText: 'UnitPrice' }).getByRole('link', { name: 'Start blank' }).click();

  await button(page, 'Add the first tile').click();
  await button(page, /^KPI/).click();
  await expect(figure(page, 'Revenue')).toHaveText('121');
  await control(page, 'Measure').selectOption('Sum of');
  await control(page, 'Measure: field').selectOption('Quantity');
  await expect(figure(page, 'Quantity')).toHaveText('27');
  await button(page, 'Add a condition').click();
  await control(page, 'Condition 1: field').selectOption('Country');
  await control(page, 'Condition 1: value').click();
  await page.getByRole('option', { name: "Côte d'Ivoire" }).click();
  await expect(figure(page, 'Quantity')).toHaveText('2');

  await button(page, 'Add tile').click();
  await button(page, /^Breakdown/).click();
  await expect(control(page, 'By')).toBeVisible();
  await control(page, 'Measure').selectOption('A formula');
  await page.getByLabel('Measure: formula').fill('SUM(Quantity');
  await expect(page.getByLabel('Measure: formula')).toHaveAccessibleDescription(/\)/);
  await expect(figure(page, 'Quantity')).toHaveText('2');
  await control(page, 'Measure').selectOption('Number of records');
  await control(page, 'By').click();
  await page.getByRole('option', { name: 'Country text' }).click();
  await expect(tile(page, 'Records by country').getByRole('listitem').first()).toContainText('France');

  const kpi = (await tile(page, 'Quantity').boundingBox())!;
  await drag(page, button(page, 'Edit Records by country'), { x: kpi.x + 20, y: kpi.y + 40 });
  await expect(titles(page)).toHaveText(['Records by country', 'Quantity']);

  const corner = page.getByTitle('Drag to resize').first();
  await corner.hover();
  const box = (await corner.boundingBox())!;
  await drag(page, corner, { x: box.x + 185, y: box.y + 100 });
  await expect(control(page, 'Width')).toHaveValue('6');

  await button(page, 'Duplicate Records by country').click();
  await expect(titles(page)).toHaveCount(3);
  await button(page, 'Undo').click();
  await expect(titles(page)).toHaveCount(2);
  await button(page, 'Save').click();

  await expect(page).toHaveURL('/dashboards/lines');
  await expect(figure(page, 'Quantity')).toHaveText('2');
  expect(parse(await sourceOf(api, 'lines')).tiles).toEqual([
    { type: 'breakdown', title: 'Records by country', measure: 'COUNT(*)', by: 'Country', width: 6, height: 5 },
    { type: 'kpi', title: 'Quantity', measure: 'SUM(Quantity)', where: "Country = 'Côte d''Ivoire'" },
  ]);
});

test('a dashboard is built by keyboard alone', async ({ page, api }) => {
  const { keyboard } = page;
  await page.goto('/new-dashboard?dataset=lines&blank');
  for (const [type, title] of [
    [/^KPI/, 'Takings'],
    [/^Breakdown/, 'Best sellers'],
  ] as const) {
    await tabTo(button(page, 'Add tile'), title === 'Takings' ? 'Tab' : 'Shift+Tab');
    await keyboard.press('Enter');
    await tabTo(button(page, type));
    await keyboard.press('Enter');
    await expect(page.getByRole('complementary', { name: 'Tile' }).getByLabel('Title')).toBeFocused();
    await keyboard.type(title);
  }
  await tabTo(control(page, 'By'));
  await keyboard.type('coun');
  await keyboard.press('ArrowDown');
  await keyboard.press('Enter');
  await expect(tile(page, 'Best sellers').getByRole('listitem').first()).toContainText('France');

  await keyboard.press('Escape');
  await expect(button(page, 'Edit Best sellers')).toBeFocused();
  for (const key of ['ArrowLeft', 'Shift+ArrowRight', 'Shift+ArrowDown']) await keyboard.press(key);
  await expect(page.getByRole('status', { name: 'Latest change' })).toHaveText('5 columns wide, 5 rows high.');

  await keyboard.press('d');
  await keyboard.press('Delete');
  await expect(titles(page)).toHaveText(['Best sellers (copy)', 'Takings']);
  for (const key of ['Control+z', 'Control+z', 'Control+z', 'Control+Shift+z']) await keyboard.press(key);
  await expect(titles(page)).toHaveText(['Best sellers', 'Takings']);

  await keyboard.press('Control+s');
  await expect(page).toHaveURL('/dashboards/lines');
  await expect(figure(page, 'Takings')).toHaveText('121');
  expect(parse(await sourceOf(api, 'lines')).tiles[0]).toMatchObject({ by: 'Country', width: 5, height: 5 });
});

test('a drafted dashboard counts ids, sums amounts, and can be renamed and deleted', async ({ page, api }) => {
  await page.goto('/new-dashboard');
  await page
    .getByRole('listitem')
    .filter({ hasText: 'UnitPrice' })
    .getByRole('link', { name: 'Make me a dashboard' })
    .click();
  await expect(figure(page, 'Revenue')).toHaveText('121');
  await expect(figure(page, 'Invoices')).toHaveText('5');
  await expect(figure(page, 'Customers')).toHaveText('4');
  await button(page, 'Edit Quantity').click();
  await control(page, 'Type').selectOption('Share');
  await expect(page.getByRole('region', { name: /^Quantity by/ })).toContainText('France');
  await button(page, 'Save').click();

  await page.getByRole('link', { name: 'Edit' }).click();
  await page.getByLabel('Name').fill('sales');
  await button(page, 'Save').click();
  await expect(page.getByLabel('Name')).toHaveAccessibleDescription('Another dashboard is named “sales”.');
  await page.getByLabel('Name').fill('trade');
  await button(page, 'Save').click();
  await expect(page).toHaveURL('/dashboards/trade');
  expect((await api.fetch('GET', '/definitions/dashboard/lines')).status).toBe(404);

  await page.getByRole('link', { name: 'Edit' }).click();
  await button(page, 'Delete dashboard').click();
  await button(page, 'Delete for good').click();
  await expect(page).toHaveURL('/dashboards');
  await expect(page.getByRole('heading', { level: 2 })).toHaveText(['Sales']);
});

test('two editors cannot overwrite each other in silence, and comments survive', async ({ page, api }) => {
  const viewer = await page.context().newPage();
  await viewer.goto('/dashboards/sales');
  await page.goto('/dashboards/sales/edit');
  await expect(figure(page, 'Revenue')).toHaveText('121');
  await button(page, 'Edit Revenue').press('ArrowRight');

  await page.getByRole('link', { name: 'Cancel' }).click();
  await button(page, 'Keep editing').click();

  await api.apply(SALES.replace('title: Sales', 'title: Trade'));
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('saved version 2 of this dashboard while you were editing it');
  expect(await sourceOf(api, 'sales')).toContain('title: Trade');

  await button(page, 'Load theirs').click();
  await button(page, 'Edit Revenue').press('ArrowRight');
  await button(page, 'Save').click();
  await expect(titles(viewer).first()).toHaveText('Invoices');
  await expect(viewer.getByRole('heading', { level: 1 })).toHaveText('Trade');
  expect(await sourceOf(api, 'sales')).toMatch(/^# Read at the Monday[^]*Invoices.*\n {2}# Before VAT\.\n.*Revenue/);
});
