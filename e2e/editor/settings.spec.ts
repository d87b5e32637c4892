import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { box, button, expectYaml } from '@/e2e/editor/support';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';

const TOKEN = 'sesame-4711';

test('a connection with a typed secret, and a source on it, are tested before they are saved', async ({
  page,
  api,
}) => {
  const service = createServer(({ headers }, reply) => {
    reply.writeHead(headers.authorization === `Bearer ${TOKEN}` ? 200 : 401, { 'Content-Type': 'application/json' });
    reply.end('{"city": "Oslo"}');
  }).listen(0, '127.0.0.1');
  await once(service, 'listening');
  try {
    await page.goto('/settings/connections');
    await page.getByRole('link', { name: 'HTTP API' }).click();
    await button(page, 'Save').click();
    await expect(box(page, 'Name')).toHaveAccessibleDescription('This is required.');
    await box(page, 'Name').fill('weather');
    await box(page, 'Address: value').fill(`http://127.0.0.1:${(service.address() as AddressInfo).port}`);
    await page.getByRole('combobox', { name: 'Sign-in', exact: true }).selectOption('Bearer token');
    await button(page, 'More options').click();
    await box(page, 'Test path').fill('/now');
    const trial = page.getByRole('region', { name: 'Test' });
    await box(page, 'Token').fill('wrong');
    await button(page, 'Test').click();
    await expect(trial.getByRole('alert')).toContainText('401');
    await box(page, 'Token').fill(TOKEN);
    await button(page, 'Test').click();
    await expect(trial.getByRole('status')).toBeVisible();
    expect(JSON.stringify(await api.call('GET', '/secrets'))).not.toContain('weather');
    await expectAccessible(page);
    await button(page, 'Save').click();

    await page.getByRole('link', { name: 'weather' }).click();
    await expect(page.getByRole('combobox', { name: 'Token', exact: true })).toHaveValue(/^weather-auth-token-/);
    await page.reload();
    expect((await page.content()) + (await (await api.fetch('GET', '/definitions')).text())).not.toContain(TOKEN);

    await page.goto('/settings/sources?new=http');
    await box(page, 'Name').fill('now');
    await page.getByRole('combobox', { name: 'Topic', exact: true }).fill('readings');
    await page.getByRole('combobox', { name: 'Connection' }).selectOption('weather');
    await button(page, 'Test').click();
    await expect(trial).toContainText('Oslo');
    await button(page, 'Save').click();
    await button(page, 'Pause now').click();
    await expect(page.getByRole('list', { name: 'Sources' })).toContainText('Paused');
    await page.getByRole('link', { name: 'now', exact: true }).click();
    const status = page.getByRole('region', { name: 'Status' });
    await button(status, 'Resume now').click();
    await expect(status).toContainText('Running');

    await page.goto('/settings/connections/weather');
    await box(page, 'Name').fill('climate');
    await button(page, 'Save').click();
    await expect(page.getByRole('dialog')).toContainText('The source now needs connection “weather”.');
  } finally {
    service.close();
    service.closeAllConnections();
  }
});

test('measures are tested on the data, a clash of two editors is caught, and a dashboard rolls back', async ({
  page,
  api,
}) => {
  const board =
    'kind: dashboard\nname: board\ntitle: First\ndataset: sales\ntiles: [{ type: kpi, title: All, measure: COUNT(*) }]\n';
  await api.apply(`kind: app\nname: shop\ningress: { topic: in, egresses: [{ dataset: sales }] }\n---\n${board}`);
  await api.apply(board.replace('First', 'Second'));
  await api.send('in', [{ net: 5 }, { net: 7 }]);
  await api.caughtUp('shop');

  const scripts: Promise<string>[] = [];
  page.on('response', (reply) => void (reply.url().endsWith('.js') && scripts.push(reply.text().catch(() => ''))));
  const hasCodeMirror = async () => (await Promise.all(scripts)).some((text) => text.includes('cm-scroller'));

  await page.goto('/settings/datasets');
  await page.getByRole('link', { name: 'sales 2 records' }).click();
  await button(page, 'Add to measures').click();
  await box(page, 'Measure 1: name').fill('revenue');
  await page.getByRole('combobox', { name: 'Expression', exact: true }).selectOption('Sum of');
  await button(page, 'Test').click();
  await expect(page.getByRole('group', { name: 'What it gave' })).toHaveText('revenue12');
  await button(page, 'Save').click();

  await page.getByRole('list', { name: 'Datasets' }).getByRole('link', { name: 'sales' }).click();
  await box(page, 'Description').first().fill('Mine');
  const theirs = 'kind: dataset\nname: sales\ndescription: Theirs\n';
  await api.apply(theirs);
  await button(page, 'Save').click();
  await expect(page.getByRole('group', { name: 'What they changed' })).toContainText('description: Theirs');
  await button(page, 'Load theirs').click();
  expect(await hasCodeMirror()).toBe(false);
  await button(page, 'YAML').click();
  await expectYaml(page, theirs);
  expect(await hasCodeMirror()).toBe(true);
  await box(page, 'YAML').fill(`${theirs}retention: 24m\n`);
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('“sales” will keep only 24m. Older records are deleted');
  await button(page, 'Keep editing').click();
  await button(page, 'Undo').click();
  await expectYaml(page, theirs);

  await page.goto('/dashboards/board/edit');
  await expect(page.getByRole('main').getByText('2', { exact: true })).toBeVisible();
  await button(page, 'Versions').click();
  await button(page, /^Version 1/).click();
  await button(page, 'Roll back to version 1').click();
  await expect(page.getByRole('heading', { name: 'First', level: 1 })).toBeVisible();
});
