import type { Page } from '@playwright/test';
import { Api } from '@/e2e/support/api';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';
import { joinAs } from '@/e2e/support/people';
import { limits } from '@/lib/limits';

// All that the team must not learn holds the word "hidden".
const DEFINITIONS = `
kind: app
name: shop
ingress:
  topic: shop
  egresses:
    - dataset: sales
      transformer: { drop: [margin] }
    - dataset: sales-hidden
contexts:
  - name: order
    key: { order: order }
    operations:
      - name: profit
        fields: { margin: LAST(margin) }
        egresses: [{ dataset: orders-hidden }]
---
kind: dashboard
name: sales
title: Sales
dataset: sales
tiles:
  - { type: kpi, title: Revenue, measure: SUM(total) }
  - { type: kpi, title: Gone, measure: COUNT(*), dataset: sales-hid }
---
kind: dashboard
name: board
title: Margins (hidden)
dataset: sales-hidden
tiles: [{ type: table, title: All }]
`;

/** What a stream sends until `isEnough`, or until it ends. */
async function read(reply: Response, isEnough = (_text: string) => false): Promise<string> {
  let text = '';
  for await (const chunk of reply.body!.pipeThrough(new TextDecoderStream())) if (isEnough((text += chunk))) break;
  return text;
}

async function sessionOf(page: Page): Promise<(path: string, body?: object) => Promise<Response>> {
  const [{ name, value }] = await page.context().cookies();
  const { origin } = new URL(page.url());
  const headers = { Cookie: `${name}=${value}`, Origin: origin };
  return (path, body) => fetch(origin + path, { headers, ...(body && { method: 'POST', body: JSON.stringify(body) }) });
}

test('a team’s viewer gets its figures and no others, and only for as long as they may', async ({
  server,
  api,
  page,
  browser,
}) => {
  await api.apply(DEFINITIONS);
  await api.send('shop', { order: 'A1', total: 42, margin: 'hidden' });
  await api.caughtUp('shop');
  const viewer = await joinAs(browser, api, 'viewer');
  const ask = await sessionOf(viewer);
  const dialog = page.getByRole('dialog');

  await test.step('choosing a dashboard chooses its datasets', async () => {
    await page.goto('/settings/teams');
    await page.getByRole('button', { name: 'New team' }).click();
    await dialog.getByLabel('Name').fill('Shop floor');
    await dialog.getByRole('checkbox', { name: 'Sales', exact: true }).check();
    await expect(dialog.getByRole('checkbox', { name: 'sales', exact: true })).toBeChecked();
    await dialog.getByRole('checkbox', { name: 'viewer@example.com' }).check();
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Create team' }).click();
    await expect(page.getByRole('listitem', { name: 'Shop floor' })).toContainText('1 viewer');
  });

  await test.step('no page, reply or suggestion holds what is hidden', async () => {
    const cases: [status: number, holds: string, path: string, body?: object][] = [
      [200, 'Revenue', '/'],
      [200, 'Revenue', '/dashboards/sales'],
      [200, 'Revenue', '/wall?dashboard=sales'],
      [200, 'A1', '/dashboards/sales/records?tile=0'],
      [200, 'open to you', '/dashboards/sales/records?tile=1'],
      [200, 'One event', '/dashboards/sales/case?dataset=sales&f.order=A1'],
      [200, 'sales', '/settings/tokens'],
      [200, 'sales', '/api/v1/datasets'],
      [200, '42', '/api/v1/query', { dataset: 'sales' }],
      [200, '42', '/api/v1/dashboards/sales/export/records?tile=0'],
      [404, 'open to you', '/api/v1/dashboards/sales/export/records?tile=1'],
      [404, 'open to you', '/api/v1/query', { dataset: 'sales-hid' }],
      [404, 'open to you', '/api/v1/query', { dataset: 'orders-hiden' }],
      ...['', '/records?tile=0', '/case?dataset=sales&f.order=A1'].map((rest): [number, string, string] => [
        404,
        'no such page',
        `/dashboards/board${rest}`,
      ]),
      [404, 'no such page', '/wall?dashboard=board'],
      [404, 'no dashboard', '/api/v1/dashboards/board/stream'],
      [404, 'no dashboard', '/api/v1/dashboards/board/export/figures?tile=0'],
    ];
    const links = new Set<string>();
    for (const [status, holds, path, body] of cases) {
      const reply = await ask(path, body);
      const text = await reply.text();
      for (const [, href] of text.matchAll(/<a [^>]*href="(\/[^"]*)/g)) links.add(href.replaceAll('&amp;', '&'));
      expect(
        [reply.status, text.includes(holds), /(sales|orders)-hidden|\(hidden\)|>margin</i.exec(text)?.[0]],
        path,
      ).toEqual([status, true, undefined]);
    }
    expect(links).toContain('/settings');
    for (const link of links) expect((await ask(link)).status, link).not.toBe(403);
    expect((await ask('/api/v1/query', { dataset: 'sales-hidden' })).status).toBe(404);
    expect((await ask('/dashboards/sales/case?dataset=sales-hidden&f.order=A1')).status).toBe(404);
    // The same page does hold it for someone who may see it.
    expect(await (await page.request.get('/dashboards/sales/case?dataset=sales&f.order=A1')).text()).toMatch(
      />margin</i,
    );

    const draft = { name: 'draft', tiles: [{ type: 'table', title: 'All', dataset: 'sales-hidden' }] };
    const feeds = { own: { name: 'sales', search: '' }, other: { name: 'board', search: '' }, draft: { draft } };
    const awaited = ['"value":42', 'open to you', 'no dashboard named', 'right to edit'];
    const sent = await read(await ask('/api/v1/stream', { feeds }), (text) =>
      awaited.every((part) => text.includes(part)),
    );
    expect(awaited.filter((part) => !sent.includes(part))).toEqual([]);
    expect(sent).not.toContain('hidden');
  });

  await test.step('open streams end with a token, a role, a team or a person', async () => {
    await viewer.goto('/dashboards/sales');
    await expect(viewer.getByText('42', { exact: true })).toBeVisible();
    const made = await ask('/api/v1/tokens', { name: 'Report', rights: ['view'] });
    const { id, token } = (await made.json()) as { id: string; token: string };
    const path = '/dashboards/sales/stream';
    const person = '/people/viewer@example.com';

    /** A stream that ran its whole life would have many more pulses. */
    async function expectEnded(stream: Response, ...change: Parameters<Api['call']>): Promise<void> {
      expect(stream.status).toBe(200);
      const sent = read(stream);
      await api.call(...change);
      expect((await sent).split('"pulse":').length).toBeLessThan(limits.streamLifeMs / limits.streamPulseMs / 3);
    }
    await expectEnded(await new Api(server.url, token).fetch('GET', path), 'DELETE', `/tokens/${id}`);
    await expectEnded(await ask(`/api/v1${path}`), 'PATCH', person, '{"role": "viewer", "teams": []}');
    await expect(viewer.getByRole('heading', { name: 'There is no such page' })).toBeVisible();
    await api.call('PATCH', person, '{"role": "editor"}');
    await expectEnded(await ask(`/api/v1${path}`), 'DELETE', person);
  });
  await viewer.close();
});
