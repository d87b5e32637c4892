import { afterEach, expect, test, vi } from 'vitest';
import { auditChoices, readAuditLog } from '@/lib/control/access/audit-log';
import { callerOfUser } from '@/lib/control/access/callers';
import { admitIdentity } from '@/lib/control/access/identities';
import { invite, issueResetLink, openLink, setPasswordByLink } from '@/lib/control/access/links';
import { changeAccess, listPeople, removePerson } from '@/lib/control/access/people';
import { providerInVariables } from '@/lib/control/access/provider';
import { recoverAdmin } from '@/lib/control/access/recovery';
import { dashboardsSeenBy } from '@/lib/control/access/sight';
import { deleteTeam, saveTeam } from '@/lib/control/access/teams';
import { audit } from '@/lib/control/audit';
import { applyDefinitions, deleteDefinitions } from '@/lib/control/catalogue';
import { control } from '@/lib/control/database';
import { freshControl } from '@/lib/control/testing/database';
import { addPerson, OPERATOR } from '@/lib/control/testing/people';
import { limits } from '@/lib/limits';

freshControl();
afterEach(() => vi.useRealTimers());

const SERVER = 'http://127.0.0.1:3000';
const PASSWORD = 'correct horse battery';
const secretOf = ({ url }) => new URL(url).searchParams.get('token');
const inviteBo = async (access = {}, by = OPERATOR) =>
  secretOf(await invite({ email: 'Bo@Example.com', role: 'viewer', ...access }, by, SERVER));

test('the last admin stays, even when two step down at once', async () => {
  const [ada, al] = [await addPerson('ada', 'admin'), await addPerson('al', 'admin')];
  const results = await Promise.allSettled([
    removePerson(ada.name, al),
    changeAccess(al.name, { role: 'editor' }, ada),
  ]);
  expect(results.filter(({ status }) => status === 'rejected')).toMatchObject([
    { reason: { message: expect.stringContaining('only admin') } },
  ]);
  expect(await control().user.count({ where: { role: 'admin' } })).toBe(1);
});

test('an invitation works once, for a while, and only while it is the latest', async () => {
  const [earlier, latest] = [await inviteBo(), await inviteBo({ role: 'editor' })];
  expect(JSON.stringify(await control().accessLink.findMany())).not.toContain(latest);
  expect(await openLink({ secret: earlier })).toBeNull();
  vi.setSystemTime(Date.now() + limits.invitationMs);
  await expect(setPasswordByLink(latest, PASSWORD)).rejects.toThrow('expired');
  vi.useRealTimers();

  const results = await Promise.allSettled([1, 2].map(() => setPasswordByLink(latest, PASSWORD)));
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await listPeople()).toMatchObject([{ email: 'bo@example.com', role: 'editor', hasPassword: true }]);
  await expect(inviteBo()).rejects.toThrow('has an account already');
});

test('links end with the admin who made them, and with the person whom they are for', async () => {
  const [ada, al, eve] = [
    await addPerson('ada', 'admin'),
    await addPerson('al', 'admin'),
    await addPerson('eve', 'editor'),
  ];
  await inviteBo({ role: 'admin' }, al);
  await issueResetLink(ada.name, al, SERVER);
  await issueResetLink(eve.name, ada, SERVER);
  await changeAccess(al.name, { role: 'viewer' }, ada);
  await removePerson(eve.name, ada);
  expect(await control().accessLink.count()).toBe(0);
});

test('no change to a dashboard or a team shows a viewer more than was chosen', async () => {
  const board = (name, ...datasets) =>
    applyDefinitions(
      JSON.stringify({
        kind: 'dashboard',
        name,
        tiles: datasets.map((dataset) => ({ type: 'table', title: 'T', dataset })),
      }),
      'ada',
    );
  const val = await addPerson('val', 'viewer');
  const seen = async () => (await dashboardsSeenBy(await callerOfUser(val.userId))).map(({ name }) => name);
  for (const name of ['shop', 'board']) await board(name, 'sales');
  expect(await seen()).toEqual(['board', 'shop']);

  const id = await saveTeam({ name: 'Shop', datasets: ['sales'], dashboards: ['shop'], members: [val.name] }, OPERATOR);
  expect(await seen()).toEqual(['shop']);
  await board('shop', 'sales', 'pay');
  expect(await seen()).toEqual([]);
  await deleteDefinitions([{ kind: 'dashboard', name: 'shop' }]);
  await board('shop', 'sales');
  expect(await seen()).toEqual([]);

  const invitation = await inviteBo({ teams: ['Shop'] });
  await deleteTeam(id, OPERATOR);
  await changeAccess(val.name, { role: 'viewer' }, OPERATOR);
  await setPasswordByLink(invitation, PASSWORD);
  expect(await listPeople()).toMatchObject([{ teams: [] }, { teams: [] }]);
  expect(await callerOfUser(val.userId)).toMatchObject({ datasets: [], dashboards: [] });

  await changeAccess(val.name, { role: 'editor' }, OPERATOR);
  expect(await seen()).toEqual(['board', 'shop']);
});

test('an identity gets an account only through a verified address that is known, invited or at a domain', async () => {
  const policy = { issuer: 'https://id.example', domains: ['shop.example'], trustEmails: false };
  async function roleOf(sub, email, email_verified, changes = {}) {
    await admitIdentity({ ...policy, ...changes }, { sub, email, email_verified });
    const accountId = `${{ ...policy, ...changes }.issuer} ${sub}`;
    const account = await control().account.findFirst({ where: { accountId }, include: { user: true } });
    return account && `${account.user.role}${account.user.limited ? ', limited' : ''}`;
  }
  await addPerson('ada', 'admin');
  await inviteBo({ role: 'editor' });

  for (const verified of [false, 'false', undefined]) expect(await roleOf('1', 'ada@example.com', verified)).toBeNull();
  expect(await roleOf('1', 'ada@example.com', false, { trustEmails: true })).toBeNull();
  expect(await roleOf('1', 'ADA@example.com', true)).toBe('admin');
  expect(await roleOf('2', 'ada@example.com', true)).toBeNull();
  expect(await roleOf('1', 'cy@example.com', true, { issuer: 'https://other.example' })).toBeNull();
  expect(await roleOf('3', 'bo@example.com', undefined, { trustEmails: true })).toBe('editor');
  expect(await roleOf('4', 'di@notshop.example', true)).toBeNull();
  expect(await roleOf('4', 'di@shop.example', 'true')).toBe('viewer');
  await saveTeam({ name: 'Shop' }, OPERATOR);
  expect(await roleOf('5', 'ed@shop.example', true)).toBe('viewer, limited');
  expect(await control().accessLink.count()).toBe(0);
});

test('a provider’s variables are checked by name', () => {
  const env = { STREAMGAUGE_OIDC_ISSUER: 'https://id.example/', STREAMGAUGE_OIDC_CLIENT_ID: 'a' };
  const read = (changes) => () => providerInVariables({ ...env, ...changes });
  expect(read({ STREAMGAUGE_OIDC_DOMAINS: 'A.example, b.example' })()).toMatchObject({
    issuer: 'https://id.example',
    domains: ['a.example', 'b.example'],
  });
  expect(read({ STREAMGAUGE_OIDC_CLIENT_ID: undefined })).toThrow('STREAMGAUGE_OIDC_CLIENT_ID');
  expect(read({ STREAMGAUGE_OIDC_ISSUER: 'http://id.example' })).toThrow('STREAMGAUGE_OIDC_ISSUER: Give an https');
  expect(read({ STREAMGAUGE_OIDC_DOMAINS: '*' })).toThrow('STREAMGAUGE_OIDC_DOMAINS');
});

test('recovery makes an admin only when asked to', async () => {
  await addPerson('ada', 'admin');
  const eve = await addPerson('eve', 'editor');
  await expect(recoverAdmin(eve.name, false, SERVER)).rejects.toThrow('The admins are: ada@example.com.');
  await recoverAdmin(eve.name, true, SERVER);
  await setPasswordByLink(secretOf(await recoverAdmin('new@example.com', true, SERVER)), PASSWORD);
  expect((await listPeople()).map(({ role }) => role)).toEqual(['admin', 'admin', 'admin']);
});

test('the audit log is filtered and paged, newest first', async () => {
  await audit({ name: 'ada' }, 'app.pause', 'orders', { version: 3 });
  await audit({ name: 'bo' }, 'app.resume', 'orders\0');
  await audit({ name: 'ada' }, 'apple.eat');
  const actions = async (filters) => (await readAuditLog(filters)).entries.map(({ action }) => action);

  expect(await actions({ action: 'app' })).toEqual(['app.resume', 'app.pause']);
  expect(await actions({ actor: 'ada', subject: 'ord' })).toEqual(['app.pause']);
  expect(await actions({ to: '2020-01-01' })).toEqual([]);
  const { next } = await readAuditLog({ limit: '2', from: '2020-01-01T00:00:00+01:00' });
  expect(await readAuditLog({ before: String(next) })).toMatchObject({
    entries: [{ detail: { version: 3 } }],
    next: undefined,
  });
  expect((await auditChoices()).actors).toEqual(['ada', 'bo']);
  await expect(readAuditLog({ from: 'yesterday' })).rejects.toThrow('from');
});
