import { CLIENT, startProvider } from '@/e2e/access/provider';
import { ADMIN } from '@/e2e/support/admin';
import { expectAccessible } from '@/e2e/support/axe';
import { expect, test } from '@/e2e/support/fixtures';

test('a provider signs in those who are known, invited or at a domain, and nobody else', async ({
  server,
  api,
  page,
  stranger,
}) => {
  const provider = await startProvider(`${server.url}/sign-in/callback/oidc`);
  async function signInAs(login: string): Promise<void> {
    await stranger.context().clearCookies();
    await stranger.goto('/sign-in?next=/settings/account');
    await stranger.getByRole('link', { name: 'Continue with Acme' }).click();
    await stranger.getByLabel('Login').fill(login);
    await stranger.keyboard.press('Enter');
  }

  try {
    await page.goto('/settings/single-sign-on');
    const fields = {
      Issuer: `${provider.issuer}/wrong`,
      'Client ID': CLIENT.id,
      'Client secret': CLIENT.secret,
      'Name on the button': 'Acme',
      Domains: 'shop.example',
    };
    await expectAccessible(page);
    for (const [label, value] of Object.entries(fields)) await page.getByLabel(label).fill(value);
    await page.getByRole('button', { name: 'Test and save' }).click();
    await expect(page.getByText('No OpenID Connect provider answers')).toBeVisible();
    await page.getByLabel('Issuer').fill(provider.issuer);
    await page.getByRole('button', { name: 'Test and save' }).click();
    await expect(page.getByText('The provider answers')).toBeVisible();
    await api.call('POST', '/invitations', '{"email": "eve@example.com", "role": "editor"}');

    for (const login of [`unverified:${ADMIN.email}`, 'unverified:di@shop.example', 'nobody@example.com']) {
      await signInAs(login);
      await expect(stranger.getByText('you have no access here')).toBeVisible();
    }
    for (const [email, role] of [
      [ADMIN.email, 'Admin'],
      ['eve@example.com', 'Editor'],
      ['di@shop.example', 'Viewer'],
    ]) {
      await signInAs(email);
      await expect(stranger.getByRole('definition')).toContainText([email, role]);
    }
    const told = JSON.stringify([await api.call('GET', '/audit'), await api.call('GET', '/single-sign-on')]);
    expect(told).toContain('has not verified this address');
    expect(told + server.log).not.toContain(CLIENT.secret);

    await test.step('the operator’s variables do the same, and a provider that is down signs nobody out', async () => {
      await api.call('DELETE', '/single-sign-on');
      Object.assign(server.env, {
        STREAMGAUGE_OIDC_ISSUER: provider.issuer,
        STREAMGAUGE_OIDC_CLIENT_ID: CLIENT.id,
        STREAMGAUGE_OIDC_CLIENT_SECRET: CLIENT.secret,
        STREAMGAUGE_OIDC_NAME: 'Acme',
      });
      provider.isDown = true;
      await server.restart();
      await stranger.goto('/sign-in');
      await expect(stranger.getByRole('button', { name: 'Sign out' })).toBeVisible();
      await stranger.context().clearCookies();
      await stranger.goto('/sign-in/oidc');
      await expect(stranger.getByText('cannot be reached')).toBeVisible();

      provider.isDown = false;
      await signInAs('di@shop.example');
      await expect(stranger).toHaveURL('/settings/account');
      await signInAs('ed@shop.example');
      await expect(stranger.getByText('you have no access here')).toBeVisible();
      expect((await api.fetch('DELETE', '/single-sign-on')).status).toBe(409);

      await stranger.goto('/sign-in/callback/oidc?code=made-up&state=made-up');
      await expect(stranger.getByText('did not finish')).toBeVisible();
    });
  } finally {
    provider.stop();
  }
});
