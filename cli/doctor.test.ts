import { readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { doctor } from '@/cli/doctor';
import { printRows } from '@/cli/output';
import { applyDefinitions } from '@/lib/control/catalogue';
import { closeControl } from '@/lib/control/database';
import { storeSecret } from '@/lib/control/secrets';
import { freshControl } from '@/lib/control/testing/database';
import { serve } from '@/processing/connectors/http/testing/server';

vi.mock('@/cli/output');

const place = freshControl();
beforeEach(() => {
  for (const name of ['DATABASE_URL', 'OPENSEARCH_URL', 'KAFKA_BROKERS']) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

async function examine(data: string) {
  await closeControl();
  const error = await doctor({ data }).catch((error) => error);
  const rows = vi.mocked(printRows).mock.lastCall[0];
  return { complaint: error?.message, statuses: Object.fromEntries(rows.map(({ check, status }) => [check, status])) };
}

test('a folder that is yet to be made passes, and is not made', async () => {
  expect(await examine(join(place.dataDir, 'new/data'))).toEqual({
    complaint: undefined,
    statuses: { 'Data folder': 'ok', Postgres: 'not used', OpenSearch: 'not used', Kafka: 'not used' },
  });
  expect(await readdir(place.dataDir)).not.toContain('new');
});

test('every fault is reported, each in full and with no password', async () => {
  const nowhere = `127.0.0.1:${await getPort()}`;
  vi.stubEnv('DATABASE_URL', `postgresql://ada:sesame@${nowhere}/shop`);
  vi.stubEnv('OPENSEARCH_URL', `http://ada:sesame@${nowhere}`);
  vi.stubEnv('KAFKA_BROKERS', 'no port');
  await writeFile(join(place.dataDir, 'file'), '');

  const { complaint, statuses } = await examine(join(place.dataDir, 'file/data'));

  expect(Object.values(statuses)).toEqual(Array(4).fill('failed'));
  expect(complaint).toMatch(/Data folder: .*is a file.*Postgres: .*Nothing listens.*OpenSearch: .*Kafka: /s);
  expect(complaint).not.toContain('sesame');
});

test('stored connections are tested too', async () => {
  await storeSecret('address', (await serve()).url, { name: 'ada' });
  await applyDefinitions('{ kind: connection, name: crm, type: http, url: { secret: address } }', 'ada');
  const sasl = '{ mechanism: plain, username: ada, password: { env: TILLS_PASSWORD } }';
  const brokers = `['127.0.0.1:${await getPort()}']`;
  await applyDefinitions(`{ kind: connection, name: tills, type: kafka, brokers: ${brokers}, sasl: ${sasl} }`, 'ada');

  expect(await examine(place.dataDir)).toMatchObject({
    complaint: expect.stringContaining('TILLS_PASSWORD'),
    statuses: { 'Connection tills': 'failed', 'Connection crm': 'ok' },
  });
});
