import { execFileSync } from 'node:child_process';
import { expect, test } from '@/e2e/support/fixtures';
import type { AppPreview } from '@/lib/calls/preview';

const shops = (city: string) => `
kind: app
name: shops
ingress: { topic: shops, transformer: { set: { city: ${city} } }, egresses: [{ dataset: shops }] }
`;

const SALES = `
kind: app
name: sales
ingress:
  topic: sales
  enrich: [{ as: shop, lookup: { dataset: shops, match: { code: code }, fields: [city] } }]
  egresses: [{ topic: sold }]
`;

test('apply --continue keeps earlier rows, and a preview looks them up and writes nothing', async ({ server, api }) => {
  await api.apply(shops('town'));
  await api.send('shops', { code: 1, town: 'Oslo' });
  await api.caughtUp('shops');
  const command = ['bin/streamgauge.js', 'apply', '-', '--continue', '--url', server.url, '--token', server.adminToken];
  execFileSync(process.execPath, command, { input: shops('UPPER(town)') });
  await api.send('shops', { code: 2, town: 'Bergen' });
  await api.caughtUp('shops');

  const samples = [1, 2, 3].map((code) => ({ value: JSON.stringify({ code }) }));
  const body = JSON.stringify({ app: SALES, samples, step: 'ingress.egresses[0]' });
  const { rows } = await api.call<AppPreview>('POST', '/app-previews', body);
  expect(rows).toMatchObject([{ shop: { city: 'Oslo' } }, { shop: { city: 'BERGEN' } }, { shop: null }]);
  expect(JSON.stringify(await api.call('GET', '/topics'))).not.toContain('sold');
});
