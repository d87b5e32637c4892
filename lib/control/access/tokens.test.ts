import { afterEach, expect, test, vi } from 'vitest';
import { changeAccess, removePerson } from '@/lib/control/access/people';
import { rightsOf } from '@/lib/control/access/rights';
import { saveTeam } from '@/lib/control/access/teams';
import { callerOfToken, deleteToken, issueToken, listTokens } from '@/lib/control/access/tokens';
import { control } from '@/lib/control/database';
import { freshControl } from '@/lib/control/testing/database';
import { addPerson, OPERATOR } from '@/lib/control/testing/people';
import { DAY } from '@/lib/time/units';

freshControl();
afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

test('a token works until it expires or is revoked, and is never stored', async () => {
  const { id, token } = await issueToken({ name: 'shop', rights: ['send'], topics: ['sales'], days: 7 }, OPERATOR);
  const stored = [await control().apiToken.findMany(), await control().auditEntry.findMany()];
  expect(JSON.stringify(stored)).not.toContain(token.slice(4, -4));
  expect(await listTokens(OPERATOR)).toMatchObject([{ name: 'shop', lastUsedAt: null }]);

  expect(await callerOfToken(token)).toMatchObject({ name: 'shop (token)', rights: ['send'], topics: ['sales'] });
  expect(await callerOfToken(token.slice(0, -1))).toBeNull();
  expect(await listTokens(OPERATOR)).toMatchObject([{ lastUsedAt: expect.any(Date) }]);

  vi.setSystemTime(Date.now() + 7 * DAY);
  expect(await callerOfToken(token)).toBeNull();
  vi.useRealTimers();

  await deleteToken(id, OPERATOR);
  expect(await callerOfToken(token)).toBeNull();
});

test('a token never has more than its maker has now', async () => {
  const eve = await addPerson('eve', 'editor');
  await expect(issueToken({ name: 'a', rights: ['administer'] }, eve)).rejects.toThrow('right to administer');
  const wide = (await issueToken({ name: 'wide', rights: ['view', 'edit'] }, eve)).token;
  const narrow = (await issueToken({ name: 'narrow', rights: ['view'], datasets: ['sales', 'pay'] }, eve)).token;
  expect(rightsOf(await callerOfToken(wide))).toEqual(['view', 'edit']);

  await saveTeam({ name: 'Shop', datasets: ['sales', 'stock'] }, OPERATOR);
  await changeAccess(eve.name, { role: 'viewer', teams: ['Shop'] }, OPERATOR);
  expect(rightsOf(await callerOfToken(wide))).toEqual(['view']);
  expect(await callerOfToken(wide)).toMatchObject({ datasets: ['sales', 'stock'], dashboards: [] });
  expect(await callerOfToken(narrow)).toMatchObject({ datasets: ['sales'] });

  await removePerson(eve.name, OPERATOR);
  expect(await callerOfToken(wide)).toBeNull();
});

test.each([
  [{ rights: ['view', 'inspect'], datasets: ['sales'] }, 'inspect reaches all data'],
  [{ rights: ['send', 'edit'], topics: ['sales'] }, 'edit reaches all data'],
  [{ rights: ['view'], topics: ['sales'] }, 'needs the right to send'],
  [{ rights: ['send'], topics: [] }, 'at least one'],
])('a limit that would not hold is refused: %j', async (scope, message) => {
  await expect(issueToken({ name: 'a', ...scope }, OPERATOR)).rejects.toThrow(message);
});

test('only an admin sees or revokes the tokens of others', async () => {
  const [eve, val] = [await addPerson('eve', 'editor'), await addPerson('val', 'viewer')];
  const { id } = await issueToken({ name: 'hers', rights: ['view'] }, eve);
  expect(await listTokens(val)).toEqual([]);
  await expect(deleteToken(id, val)).rejects.toThrow('no such token');
  expect(await listTokens(OPERATOR)).toMatchObject([{ owner: eve.name }]);
});

test('STREAMGAUGE_ADMIN_TOKEN must match whole, and an empty one opens nothing', async () => {
  vi.stubEnv('STREAMGAUGE_ADMIN_TOKEN', 'sesame');
  expect(await callerOfToken('sesame')).toMatchObject({ role: 'admin' });
  expect(await callerOfToken('sesam')).toBeNull();

  vi.stubEnv('STREAMGAUGE_ADMIN_TOKEN', '');
  expect(await callerOfToken('')).toBeNull();
});
