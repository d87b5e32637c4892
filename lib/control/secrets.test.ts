import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { applyDefinitions } from '@/lib/control/catalogue';
import { control } from '@/lib/control/connection';
import { deleteSecret, listSecrets, missingSecrets, reveal, storeSecret } from '@/lib/control/secrets';
import { freshControl } from '@/lib/control/testing/database';

const place = freshControl();
const ada = { name: 'Ada' };
const slack = (url) => applyDefinitions(`{ kind: connection, name: ops, type: slack, url: ${url} }`, 'Ada');

afterEach(() => vi.unstubAllEnvs());

test('a secret is kept encrypted, under a key in a private file', async () => {
  await Promise.all([storeSecret('a', 'open sesame é\n', ada), storeSecret('b', 'line 1\nline 2', ada)]);

  expect([await reveal({ secret: 'a' }), await reveal({ secret: 'b' })]).toEqual(['open sesame é', 'line 1\nline 2']);
  expect((await stat(join(place.dataDir, 'secret.key'))).mode & 0o777).toBe(0o600);
  const rows = await control().storedSecret.findMany({ orderBy: { name: 'asc' } });
  const stored = [rows.map(({ sealed }) => atob(sealed)), await control().auditEntry.findMany(), await listSecrets()];
  expect(JSON.stringify(stored)).not.toContain('sesame');

  await control().storedSecret.update({ where: { name: 'b' }, data: { sealed: rows[0].sealed } });
  await expect(reveal({ secret: 'b' })).rejects.toThrow('stored under a key');
});

test('another machine reads secrets with the key file’s text, and is told when it has another key', async () => {
  await storeSecret('a', 'sesame', ada);
  vi.stubEnv('STREAMGAUGE_SECRET_KEY', await readFile(join(place.dataDir, 'secret.key'), 'utf8'));
  expect(await reveal({ secret: 'a' })).toBe('sesame');

  vi.stubEnv('STREAMGAUGE_SECRET_KEY', 'x'.repeat(32));
  await expect(reveal({ secret: 'a' })).rejects.toThrow('Give every machine the same STREAMGAUGE_SECRET_KEY');
  expect(await listSecrets()).toMatchObject([{ name: 'a', isReadable: false }]);

  vi.stubEnv('STREAMGAUGE_SECRET_KEY', 'short');
  await expect(storeSecret('a', 'new', ada)).rejects.toThrow('at least 32 characters');
});

test('a secret that is in use is listed as such, and cannot be deleted', async () => {
  await slack('{ secret: hook }');
  expect(await missingSecrets()).toEqual([{ name: 'hook', usedBy: ['ops'] }]);
  await expect(reveal({ secret: 'hook' })).rejects.toThrow('There is no secret “hook”');

  await storeSecret('hook', 'sesame', ada);
  await expect(deleteSecret('hook', ada)).rejects.toThrow('First change these connections: ops.');
  await slack('{ env: HOOK }');
  await deleteSecret('hook', ada);
  expect([await listSecrets(), await missingSecrets()]).toEqual([[], []]);
});

test('a definition can hold no secret, and name none of the installation’s own', async () => {
  for (const written of ['"https://hooks.example.com/sesame"', '{ value: sesame }', '{ secret: "https://sesame" }']) {
    const { message } = await slack(written).catch((error) => error);
    expect(message).toMatch(/url/);
    expect(message).not.toContain('sesame');
  }
  for (const name of ['STREAMGAUGE_SECRET_KEY', 'streamgauge_admin_token', 'DATABASE_URL', 'KAFKA_PASSWORD'])
    await expect(slack(`{ env: ${name} }`)).rejects.toThrow('Streamgauge’s own variables');
});
