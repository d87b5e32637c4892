import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';
import { HOUR } from '@/lib/time/units';

const APP = `
kind: app
name: calls
ingress: { topic: calls, time: at, egresses: [{ dataset: calls }] }`;

/** Two weeks of totals by the hour. Support falls silent for three hours of one afternoon. */
const CALLS = Array.from({ length: 336 }, (_, hour) => hour).flatMap((hour) =>
  ['Sales', 'Support']
    .filter((queue) => queue === 'Sales' || hour < 254 || hour > 256)
    .map((queue, size) => ({
      at: new Date(Date.UTC(2024, 4, 6) + hour * HOUR).toISOString(),
      queue,
      n: (size + 1) * (20 + 3 * (hour % 24) + ((hour * 7) % 5)),
    })),
);

test('an alert is backtested as it is written, finds the same when saved, and is paused', async ({ page, api }) => {
  await api.apply(APP);
  await api.send('calls', CALLS);
  await api.caughtUp('calls');
  await page.goto('/alerts');
  await expect(page.getByText('No alerts yet')).toBeVisible();

  const start = { title: 'Calls', dataset: 'calls', measure: 'SUM(n)', by: ['queue'], when: { type: 'unusual' } };
  const stranger = { egresses: [{ topic: 'elsewhere' }] };
  await page.goto(`/new-alert?${new URLSearchParams({ start: JSON.stringify({ ...start, ...stranger }) })}`);
  const verdict = page.getByText('It would have opened');
  await expect(verdict).toContainText('1 incident in 14d, over 2 series', { timeout: 60_000 });
  await page.getByRole('button', { name: /Queue Support: SUM\(n\) came to 0, against a usual/ }).click();
  await page.getByRole('button', { name: 'Zoom out' }).click();
  await expectAccessible(page);

  await page.getByRole('combobox', { name: 'When', exact: true }).selectOption('It passes a threshold');
  await page.getByLabel('Above').fill('1000');
  await expect(verdict).toContainText('no incidents');
  await page.getByLabel('Below').fill('10');
  await expect(verdict).toContainText('1 incident');
  await page.getByRole('button', { name: 'Save' }).click();

  await expect(page).toHaveURL('/alerts/calls');
  await expect(page.getByText('It notifies nobody')).toBeVisible();
  await expect(
    page.getByRole('link', { name: /Queue Support: SUM\(n\) came to 0, below the limit of 10/ }),
  ).toContainText('16 May 2024, 14:00 – 17:00', { timeout: 60_000 });
  await expectAccessible(page);
  expect(await api.call('GET', '/incidents?state=resolved&dataset=calls')).toMatchObject({
    total: 1,
    incidents: [{ alert: 'calls', from: '2024-05-16T14:00:00.000Z', isHistory: true }],
  });

  await api.apply('{ kind: alert, name: typo, dataset: calls, measure: SUM(m), when: { type: unusual } }');
  await page.goto('/alerts');
  const [calls, typo] = ['Calls', 'typo'].map((name) =>
    page.getByRole('listitem').filter({ has: page.getByRole('heading', { name }) }),
  );
  await expect(typo).toContainText(/Cannot be evaluated.*No record has a field “m”/, { timeout: 60_000 });
  await expect(calls).toContainText('Watching');
  await page.getByRole('button', { name: 'Pause calls' }).click();
  await expect(calls).toContainText('Paused');
  await expectAccessible(page);
});
