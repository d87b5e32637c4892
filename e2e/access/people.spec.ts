import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { ADMIN, submitSignIn } from '@/e2e/support/admin';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';
import { choosePassword } from '@/e2e/support/people';
import { BIN } from '@/e2e/support/server';

const BO = { email: 'bo+shop@example.com', password: 'a new and long password' };

test('someone is invited, changes, loses and regains a password, is promoted and removed', async ({
  server,
  page,
  stranger: bo,
}) => {
  const dialog = page.getByRole('dialog');
  const row = (email: string) => page.getByRole('list', { name: 'People' }).getByRole('listitem', { name: email });
  async function takeLink(label: string): Promise<string> {
    await dialog.getByRole('button', { name: 'Create link' }).click();
    const link = await dialog.getByLabel(label).innerText();
    await dialog.getByRole('button', { name: 'Done' }).click();
    return link;
  }
  async function choose(email: string, item: string): Promise<void> {
    await row(email).getByRole('button', { name: 'More' }).click();
    await page.getByRole('menuitem', { name: item }).click();
  }

  await test.step('an invitation works once, and a viewer is shown only what they can open', async () => {
    await page.goto('/settings/people');
    await page.getByRole('button', { name: 'Invite' }).click();
    await dialog.getByLabel('Email').fill(BO.email);
    await expectAccessible(page);
    const link = await takeLink('Invitation link');
    await expect(page.getByRole('list', { name: 'Invitations' })).toContainText('Expires in 7 days');

    await choosePassword(bo, link);
    await expect(bo.getByRole('navigation', { name: 'Main' }).getByRole('link')).toHaveText([
      'Dashboards',
      'Incidents',
      'Forecasts',
      'Briefings',
      'Settings',
    ]);
    await bo.goto(link);
    await expect(bo.getByRole('heading', { name: 'This link does not work' })).toBeVisible();
    await bo.goto('/apps');
    await expect(bo.getByRole('heading', { name: 'Your role does not open this page' })).toBeVisible();
  });

  await test.step('a new password takes the current one, and ends other sign-ins', async () => {
    const earlier = await bo.context().cookies();
    await bo.context().clearCookies();
    await bo.goto('/settings');
    await submitSignIn(bo, { ...BO, password: ADMIN.password });
    await expect(bo.getByRole('navigation', { name: 'Settings' }).getByRole('link')).toHaveText([
      'My account',
      'API tokens',
    ]);
    for (const [current, outcome] of [
      ['not the password', 'The current password is wrong.'],
      [ADMIN.password, 'Your password is changed'],
    ]) {
      await bo.getByLabel('Current password').fill(current);
      for (const field of await bo.getByLabel('New password').all()) await field.fill(BO.password);
      await bo.getByRole('button', { name: 'Change password' }).click();
      await expect(bo.getByText(outcome)).toBeVisible();
    }
    expect((await bo.request.get('/api/v1/datasets')).status()).toBe(200);
    await bo.context().addCookies(earlier);
    await bo.reload();
    await submitSignIn(bo, BO);
    await expect(bo).toHaveURL('/settings/account');
  });

  await test.step('an admin makes a reset link, changes the role, and cannot remove the last admin', async () => {
    await page.reload();
    await choose(BO.email, 'Reset password');
    await choosePassword(bo, await takeLink('Reset link'));

    await row(BO.email).getByRole('button', { name: 'Viewer' }).click();
    await dialog.getByRole('radio', { name: 'Editor' }).check();
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(row(BO.email)).toContainText('Editor');
    expect((await bo.request.get('/api/v1/apps')).status()).toBe(200);

    await choose(BO.email, 'Remove');
    await dialog.getByRole('button', { name: 'Remove' }).click();
    await expect(row(BO.email)).toBeHidden();
    expect((await bo.request.get('/api/v1/datasets')).status()).toBe(401);

    await choose(ADMIN.email, 'Remove');
    await dialog.getByRole('button', { name: 'Remove' }).click();
    await expect(dialog.getByRole('alert')).toContainText('is the only admin');
  });

  await test.step('a locked-out admin gets back in from the command line, and the log tells all of it', async () => {
    const options = ['--data', server.dataDir, '--url', server.url];
    const { stdout } = await promisify(execFile)(process.execPath, [BIN, 'recover', ADMIN.email, ...options]);
    await choosePassword(bo, stdout.trim(), 'recovered at last');
    expect((await page.request.get('/api/v1/people')).status()).toBe(401);

    await bo.goto('/settings/audit');
    const entries = bo.getByRole('list', { name: 'Entries' }).getByRole('listitem');
    await expect(entries.nth(2)).toContainText(/Command line.*password\.reset-link/);
    await expectAccessible(bo);
    await bo.getByLabel('Action').selectOption('person');
    await bo.getByLabel('Subject').fill(BO.email);
    await bo.getByRole('button', { name: 'Filter' }).click();
    await expect(entries).toHaveText([/person\.remove/, /person\.change.*was: viewer · role: editor/, /person\.join/]);
  });
});
