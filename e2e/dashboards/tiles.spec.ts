import { figure, tile } from '@/e2e/dashboards/shop';
import { expect, test } from '@/e2e/support/fixtures';

const EVERY_TILE = `
kind: app
name: shop
ingress: { topic: sales, time: at, egresses: [{ dataset: sales }] }
---
kind: dataset
name: sales
measures:
  revenue: { expression: SUM(amount), label: Revenue, format: { currency: EUR, decimals: 0 } }
  basket: { expression: revenue / COUNT(*), label: Basket, good: down }
---
kind: dashboard
name: shop
dataset: sales
timeZone: UTC
tiles:
  - { type: kpi, title: Revenue, measure: revenue, target: { value: 400 }, thresholds: { warn: 300, bad: 100 } }
  - { type: gauge, title: Basket, measure: basket, thresholds: { warn: 20, bad: 30 } }
  - type: text
    title: Notes
    width: 6
    text: |
      We took **{{ revenue }}**; {{ LAST(note) }}.
      <b id="raw">raw</b> [bad](javascript:void(0)) [good](/dashboards) ![a picture](/icon.svg)
  - { type: timeseries, title: Trend, measure: revenue, split: city, series: 1, every: 1d }
  - { type: breakdown, title: Averages, measure: AVG(amount), by: [city, buyer], rows: 1 }
  - { type: breakdown, title: Buyers, measure: COUNT(DISTINCT buyer), by: city, rows: 1 }
  - { type: share, title: Share, measure: revenue, by: city, slices: 2 }
  - { type: histogram, title: Amounts, field: amount, bin: 50 }
  - { type: heatmap, title: Hours, measure: revenue }
  - type: funnel
    title: Funnel
    steps: [{ label: All }, { label: Over 15, where: amount > 15 }, { label: Over 50, where: amount > 50 }]
  - { type: candles, title: Prices, close: amount, volume: units, every: 1d }
  - { type: table, title: Sales, rows: 2, width: 4, columns: [{ field: amount, sort: descending }] }
  - { type: leaderboard, title: Leaders, measure: revenue, by: city }
  - { type: lanes, title: Lanes, lane: city, marker: buyer, measure: LAST(stage), stages: [new, paid] }
`;

// Monday and Tuesday.
const SALES = [
  { at: '2021-06-07T09:10:00Z', city: 'Oslo', buyer: 'Ann', amount: 100, units: 1, stage: 'paid' },
  { at: '2021-06-07T09:20:00Z', city: 'Rome', buyer: 'Bob', amount: 10, units: 2, stage: 'new' },
  { at: '2021-06-08T14:00:00Z', city: 'Rome', buyer: 'Bob', amount: 20, units: 3, stage: 'paid' },
  { at: '2021-06-08T15:00:00Z', city: 'Rome', buyer: 'Cy', amount: 30, units: 4, stage: 'new' },
  { at: '2021-06-08T16:00:00Z', city: null, buyer: 'Ann', amount: 40, units: 5, note: '**loud** www.example.com' },
];

test.beforeEach(async ({ page, api }) => {
  await api.apply(EVERY_TILE);
  await api.send('sales', SALES);
  await api.caughtUp('shop');
  await page.goto('/dashboards/shop');
});

test('every type of tile shows the right figures', async ({ page, api }) => {
  const items = (name: string) => tile(page, name).getByRole('listitem');
  async function readOut(name: string, key: string): Promise<string> {
    await tile(page, name).getByRole('group', { name: 'Arrow keys' }).press(key);
    return tile(page, name).locator('[aria-live]').innerText();
  }

  await expect(figure(page, 'Revenue')).toHaveText('€200');
  await expect(tile(page, 'Revenue')).toContainText(/Warning.*50% of €400 target/);
  await expect(figure(page, 'Basket')).toHaveText('40');
  await expect(tile(page, 'Basket')).toContainText('Critical');

  // Not 30, the average of the other two averages; and three buyers, where the groups add up to four.
  await expect(items('Averages')).toHaveText(['Oslo100', 'Other25']);
  await expect(items('Buyers')).toHaveText(['Rome2', 'Other1']);
  await expect(tile(page, 'Buyers')).toContainText('Overall 3');
  await expect(items('Share')).toHaveText(['Oslo€10050.0%', 'Rome€6030.0%', 'Other€4020.0%']);
  await expect(items('Funnel')).toHaveText(['All5100%', 'Over 1580%480%', 'Over 5025%120%']);
  await expect(items('Leaders')).toHaveText(['1Oslo€100Leader', '2Rome€60−€40', '3(none)€40−€60']);

  expect(await readOut('Trend', 'End')).toBe('Tue 8 Jun 2021, Oslo: €0, Other: €90');
  expect(await readOut('Amounts', 'Home')).toBe('0 to under 50, 4 (80%)');
  await expect(tile(page, 'Prices')).toContainText('Open 20 · High 40 · Low 20 · Close 40 · Volume 12');
  await expect(tile(page, 'Hours')).toContainText('Highest: Mon 09:00 €110');
  await expect(tile(page, 'Lanes').getByRole('button', { name: 'Bob, lane Rome, paid' })).toBeVisible();
  await expect(tile(page, 'Lanes').getByRole('button', { name: 'Cy, lane Rome, new' })).toBeVisible();

  const notes = tile(page, 'Notes').getByRole('group');
  await expect(notes.locator('strong')).toHaveText(['€200']);
  await expect(notes).toContainText('**loud** www.example.com');
  await expect(notes.getByRole('link')).toHaveText(['good']);
  await expect(notes.locator('#raw, img')).toHaveCount(0);

  const query = { dataset: 'sales', measures: { twice: '2 * basket' }, by: ['city'], having: 'revenue > 50' };
  expect(await api.query({ ...query, orderBy: 'revenue DESC' })).toEqual([
    { city: 'Oslo', twice: 200 },
    { city: 'Rome', twice: 40 },
  ]);
});

test('tiles page, filter, drill and zoom', async ({ page }) => {
  await tile(page, 'Sales').getByRole('button', { name: 'Next page' }).click();
  await expect(tile(page, 'Sales').getByRole('cell')).toHaveText(['30', '20']);
  await expect(tile(page, 'Sales')).toContainText('3–4 of 5');

  const rome = tile(page, 'Share').getByRole('button', { name: 'Rome', exact: true });
  await rome.click();
  await expect(figure(page, 'Revenue')).toHaveText('€60');
  await expect(tile(page, 'Share').getByRole('listitem')).toHaveCount(3);
  await rome.press('Enter');
  await expect(figure(page, 'Revenue')).toHaveText('€200');

  await tile(page, 'Averages').getByRole('button', { name: 'Drill into Oslo' }).click();
  await expect(tile(page, 'Averages').getByRole('listitem')).toHaveText(['Ann100']);

  const trend = tile(page, 'Trend').getByRole('group', { name: 'Arrow keys' });
  await trend.press('End');
  await trend.press('Enter');
  await expect(figure(page, 'Revenue')).toHaveText('€90');

  await page.goBack();
  await expect(figure(page, 'Revenue')).toHaveText('€200');
  await trend.dragTo(trend, { sourcePosition: { x: 60, y: 60 }, targetPosition: { x: 120, y: 60 } });
  await expect(figure(page, 'Revenue')).toHaveText('€110');
});
