import { afterEach, expect, test, vi } from 'vitest';
import type { Caller } from '@/lib/control/access/rights';
import { callerOfToken, deleteToken, issueToken, listTokens } from '@/lib/control/access/tokens';
import { control } from '@/lib/control/database';
import { freshControl } from '@/lib/control/testing/database';

freshControl();
afterEach(() => vi.unstubAllEnvs());

const admin: Caller = { name: 'ada', role: 'admin', userId: null, via: 'token' };

test('a token works until it is revoked, and is never stored', async () => {
  const token = await issueToken('shop', admin);
  expect(JSON.stringify(await control().apiToken.findMany())).not.toContain(token.slice(4, -4));
  expect(await listTokens()).toMatchObject([{ name: 'shop', lastUsedAt: null }]);

  expect(await callerOfToken(token)).toMatchObject({ name: 'shop (token)', role: 'admin' });
  expect(await callerOfToken(token.slice(0, -1))).toBeNull();
  const [{ id, lastUsedAt }] = await listTokens();
  expect(lastUsedAt).toBeInstanceOf(Date);

  await deleteToken(id);
  expect(await callerOfToken(token)).toBeNull();
});

test('STREAMGAUGE_ADMIN_TOKEN must match whole, and an empty one opens nothing', async () => {
  vi.stubEnv('STREAMGAUGE_ADMIN_TOKEN', 'sesame');
  expect(await callerOfToken('sesame')).toMatchObject({ role: 'admin' });
  expect(await callerOfToken('sesam')).toBeNull();

  vi.stubEnv('STREAMGAUGE_ADMIN_TOKEN', '');
  expect(await callerOfToken('')).toBeNull();
});
