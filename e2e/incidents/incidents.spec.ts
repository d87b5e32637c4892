import { tile } from '@/e2e/dashboards/shop';
import { badge, inbox, records, section } from '@/e2e/incidents/support';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';
import { joinAs } from '@/e2e/support/people';
import { floorTo, HOUR, MINUTE } from '@/lib/time/units';

const DEFINITIONS = `
kind: app
name: sales
timeZone: UTC
ingress: { topic: sales, time: at, egresses: [{ dataset: sales }] }
---
kind: dataset
name: sales
measures:
  revenue: { expression: SUM(net), label: Revenue }
  refunds: { expression: SUM(refund), label: Refunds, good: down }
---
kind: dashboard
name: sales
dataset: sales
timeZone: UTC
tiles:
  - { type: timeseries, title: Revenue, measure: revenue, every: 1h, width: 12 }
`;

const ALERT = `
kind: alert
name: low-revenue
title: Revenue is low
description: Call the web team.
dataset: sales
measure: revenue
when: { type: threshold, below: 350 }
`;

/** Four days in which each segment takes about 100 an hour, but for the web in the North in one. */
const sales = (bad: number) =>
  Array.from({ length: 96 }, (_, index) => bad + (index - 90) * HOUR).flatMap((hour, index) =>
    ['North', 'South'].flatMap((region) =>
      ['web', 'shop'].map((channel, place) => {
        const isBad = hour === bad && region === 'North' && channel === 'web';
        const net = isBad ? 10 : 98 + ((index * (place + 2)) % 5);
        return { at: new Date(hour + MINUTE).toISOString(), region, channel, net, refund: isBad ? 40 : 1 };
      }),
    ),
  );

test('an incident shows up live, is explained and answered, and is kept from other teams', async ({
  page,
  api,
  browser,
}) => {
  const bad = floorTo(Date.now(), HOUR) - 6 * HOUR;
  const question = JSON.stringify({
    dataset: 'sales',
    measure: 'revenue',
    every: '1h',
    at: new Date(bad).toISOString(),
  });
  await api.apply(DEFINITIONS);
  await api.send('sales', sales(bad));
  await api.caughtUp('sales');
  const period = new URLSearchParams({
    from: new Date(bad - 10 * HOUR).toISOString(),
    to: new Date(bad + 3 * HOUR).toISOString(),
  });
  await page.goto(`/dashboards/sales?${period}`);
  const chart = tile(page, 'Revenue').getByRole('group', { name: /E explains/ });
  const dialog = page.getByRole('dialog', { name: 'Explain: Revenue' });

  await test.step('the keyboard explains a point, and a segment filters the page', async () => {
    for (const key of ['End', 'ArrowLeft', 'ArrowLeft', 'e']) await chart.press(key);
    const top = dialog.getByRole('row').nth(1);
    await expect(top).toContainText(/region North, channel web\s*10\s*(9\d|10\d)/);
    await top.getByRole('button').click();
    await expect(dialog.getByRole('heading', { name: 'Region North, channel web' })).toBeVisible();
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Filter the dashboard' }).click();
    await expect(page).toHaveURL(/f\.region=North&f\.channel=web/);
  });

  await test.step('a click explains one too, within the page’s filters', async () => {
    await page.goto(`/dashboards/sales?${period}&f.region=South`);
    await chart.click();
    await expect(dialog).toContainText('Nothing stands out');
    await expect(dialog).toContainText('Looked at channel.');
    await dialog.getByRole('link', { name: 'Show the records' }).click();
    await expect(records(page)).toHaveText([/South/, /South/]);
  });

  await test.step('the badge and the mark come with no reload', async () => {
    await page.goto(`/dashboards/sales?${period}`);
    await expect(chart).toBeVisible();
    await expect(badge(page)).toHaveText('Incidents');
    await api.apply(ALERT);
    await expect(badge(page)).toHaveText('Incidents1 to attend to', { timeout: 60_000 });
    await tile(page, 'Revenue')
      .getByRole('link', { name: /^Incident: Revenue is low/ })
      .click();
  });

  await test.step('its page narrows to a segment', async () => {
    await expect(page.getByText('Call the web team.')).toBeVisible();
    await expect(page.getByText('Written by rules')).toBeVisible();
    await expect(records(page)).toHaveCount(4);
    await section(page, 'Why').getByRole('button', { name: 'region North, channel web' }).click();
    await expect(records(page)).toHaveCount(1);
    await expect(section(page, 'What else moved').getByRole('term')).toHaveText(['Refunds']);
    await page.getByLabel('Your comment').fill('<b>The web</b> was down');
    await page.getByRole('button', { name: 'Comment' }).click();
    await expect(section(page, 'History').getByRole('list')).toContainText('<b>The web</b> was down');
    await expectAccessible(page);
  });
  const address = page.url();

  await test.step('other teams see nothing of it, and a wall links nowhere', async () => {
    await api.call('POST', '/teams', JSON.stringify({ name: 'Others', datasets: ['other'] }));
    const viewer = await joinAs(browser, api, 'viewer', ['Others']);
    await badge(viewer).click();
    await expect(viewer.getByText('Nothing is being watched')).toBeVisible();
    await expect(badge(viewer)).toHaveText('Incidents');
    const ask = async (body: string) => (await fetch('/api/v1/explanations', { method: 'POST', body })).status;
    expect([await viewer.evaluate(ask, question), await page.evaluate(ask, question)]).toEqual([404, 200]);
    expect((await viewer.goto(address))?.status()).toBe(404);

    const wall = JSON.stringify({ name: 'Hall', dashboards: ['sales'] });
    await viewer.goto((await api.call<{ path: string }>('POST', '/wall/links', wall)).path);
    await expect(viewer.getByRole('img', { name: /^Incident: Revenue is low/ })).toBeVisible();
    await expect(viewer.getByRole('link', { name: /^Incident/ })).toHaveCount(0);
    await viewer.close();
  });

  await test.step('the inbox answers it', async () => {
    const respond = async (item: string): Promise<void> => {
      await page.getByRole('button', { name: 'Respond to Revenue is low' }).click();
      await page.getByRole('menuitem', { name: item }).click();
    };
    await badge(page).click();
    await expect(inbox(page)).toContainText('Region North, channel web accounts for');
    await expectAccessible(page);
    await respond('Assign');
    await page.getByLabel('Person').selectOption({ index: 1 });
    await page.getByRole('button', { name: 'Assign' }).click();
    await expect(inbox(page)).toContainText('@example.com');
    await respond('Snooze for an hour');
    await expect(page.getByText('Nothing to attend to')).toBeVisible();
    await expect(badge(page)).toHaveText('Incidents');
    await page.getByRole('button', { name: 'All', exact: true }).click();
    await respond('Mark as expected');
    await expect(inbox(page)).toContainText('Expected');
    await page.getByRole('button', { name: 'Acknowledge' }).click();
    await expect(inbox(page)).toContainText('Acknowledged');
    await page.getByRole('button', { name: 'Firing' }).click();
    await expect(page.getByText('No incidents')).toBeVisible();
  });

  await page.goto('/dashboards/sales');
  await page.getByRole('button', { name: 'Explore Revenue' }).click();
  await page.getByRole('menuitem', { name: 'Alert on this' }).click();
  await expect(page).toHaveURL(/\/new-alert\?start=/);
});
