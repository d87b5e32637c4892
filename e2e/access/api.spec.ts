import { expect, test } from '@/e2e/support/fixtures';
import { limits } from '@/lib/limits';

const SALES = `# The shop's tills
kind: app
name: sales
ingress:
  topic: sales
  time: at
  egresses:
    - dataset: sales
`;

test('definitions and events go in, and figures come out', async ({ api }) => {
  expect(await api.apply(SALES)).toEqual({
    definitions: [{ kind: 'app', name: 'sales', version: 1, change: 'created' }],
  });
  const exported = await (await api.fetch('GET', '/definitions')).text();
  expect(exported).toContain("# The shop's tills");
  expect(await api.apply(exported)).toMatchObject({ definitions: [{ change: 'unchanged' }] });

  const csv = 'at,total\n2024-05-17T10:00:00Z,40\nsoon,1\n2024-05-17T11:00:00Z,2\n';
  const send = () =>
    api.call('POST', '/topics/sales/events', csv, { 'Content-Type': 'text/csv', 'Idempotency-Key': 'a' });
  expect(await send()).toEqual({ accepted: 3 });
  expect(await send()).toMatchObject({ repeated: true });

  expect(await api.caughtUp('sales')).toMatchObject({ received: 3, processed: 2, rejected: 1 });
  expect(await api.query({ dataset: 'sales', measures: { total: 'SUM(total)' } })).toEqual([{ total: 42 }]);
  expect(await api.call('GET', '/apps/sales/rejected?limit=5')).toMatchObject({
    events: [{ event: expect.stringContaining('soon') }],
  });
  expect(await api.call('GET', '/apps')).toMatchObject({ apps: [{ name: 'sales' }] });
  expect(await api.call('GET', '/datasets')).toMatchObject({ datasets: [{ name: 'sales', rows: 2 }] });

  await api.call('DELETE', '/definitions/app/sales');
  expect((await api.fetch('GET', '/apps/sales')).status).toBe(404);
});

test('a wrong request gets problem details that name the cause, and changes nothing', async ({ api }) => {
  const cases: [status: number, detail: RegExp, ...Parameters<typeof api.fetch>][] = [
    [404, /\/api\/v1\/nothing/, 'GET', '/nothing'],
    [405, /takes POST, not GET/, 'GET', '/query'],
    [400, /not JSON/, 'POST', '/query', '{'],
    [400, /measure\b.*measures/, 'POST', '/query', '{"dataset": "sales", "measure": {}}'],
    [400, /line 6.*time/, 'PUT', '/definitions', SALES.replace('time:', 'tme:')],
    [400, /UTF-8/, 'PUT', '/definitions', new Uint8Array([0xff, 0xfe, 0x6b, 0])],
    [413, /at most 2 MB/, 'PUT', '/definitions', '#'.repeat(limits.definitionBytesMax * 10)],
    [404, /no app named “sales”/, 'DELETE', '/definitions/app/sales'],
    [400, /limit/, 'GET', '/apps/sales/rejected?limit=many'],
    [400, /topic/, 'POST', '/topics/a%20b/events', '{}'],
    [400, /go together/, 'POST', '/topics/sales/events', '{}', { 'Streamgauge-File': 'a' }],
    [400, /Idempotency-Key/, 'POST', '/topics/sales/events', '{}', { 'Idempotency-Key': '' }],
  ];

  for (const [status, detail, ...request] of cases) {
    await test.step(`${request[0]} ${request[1]}`, async () => {
      const reply = await api.fetch(...request);
      expect(await reply.json()).toMatchObject({ status, detail: expect.stringMatching(detail) });
      expect([reply.status, reply.headers.get('content-type')]).toEqual([status, 'application/problem+json']);
    });
  }
  expect(await api.call('GET', '/apps')).toEqual({ apps: [] });
  expect(await api.call('GET', '/topics')).toEqual({ topics: [] });
});
