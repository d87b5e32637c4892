import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';

test('a secret that is stored or replaced takes effect at once, and is shown nowhere', async ({
  server,
  page,
  api,
}) => {
  const taken: string[] = [];
  const receiver = createServer(({ headers }, response) => {
    if (headers.authorization === 'Bearer right-sesame') taken.push(String(headers['webhook-id']));
    else response.statusCode = 401;
    response.end(`You sent ${headers.authorization}`);
  }).listen(0, '127.0.0.1');
  await once(receiver.unref(), 'listening');
  const url = `http://127.0.0.1:${(receiver.address() as AddressInfo).port}`;
  const text = async (path: string): Promise<string> => (await api.fetch('GET', path)).text();

  await page.goto('/settings/secrets');
  await expect(page.getByText('No secrets yet')).toBeVisible();
  await api.apply(`{ kind: connection, name: crm, type: http, url: '${url}', auth: { type: bearer, token: { secret: crm-key } } }
---
{ kind: app, name: shop, ingress: { topic: sales, egresses: [webhook: { connection: crm }] } }`);
  await api.send('sales', { total: 1 });
  await expect.poll(() => text('/apps/shop')).toContain('There is no secret “crm-key”');

  expect(await api.call('PUT', '/secrets/crm-key', 'wrong-sesame')).toEqual({ stored: true });
  await expect.poll(() => text('/apps/shop')).toContain('You sent Bearer [secret]');
  await page.reload();
  await page.getByRole('button', { name: 'Replace crm-key' }).click();
  await page.getByLabel('Value').fill('right-sesame');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Replace', exact: true }).click();
  await expect.poll(() => taken).toHaveLength(1);

  await page.getByRole('button', { name: 'Delete crm-key' }).click();
  await expect(page.getByRole('dialog')).toContainText('first change these connections: crm');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Add secret' }).click();
  await page.getByLabel('Name').fill('spare key');
  await page.getByLabel('Value').fill('spare-sesame');
  await page.getByRole('button', { name: 'Store' }).click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('A name starts with');
  await page.getByLabel('Name').fill('spare');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Delete spare' }).click();
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(page.getByRole('list', { name: 'Secrets' }).getByRole('listitem')).toHaveText([/crm-key.*Used by crm/]);
  await expectAccessible(page);

  expect((await api.fetch('GET', '/secrets/crm-key')).status).toBe(405);
  await page.reload();
  const shown = [await page.content(), await text('/secrets'), await text('/definitions'), server.log];
  expect(shown.join()).not.toContain('sesame');
  receiver.close();
});
