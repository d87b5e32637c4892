import { ADMIN, submitSetup, submitSignIn } from '@/e2e/support/admin';
import { expect, test } from '@/e2e/support/fixtures';
import { limits } from '@/lib/limits';

test('the printed link sets up the admin, once', async ({ server, stranger }) => {
  await stranger.goto('/');
  await expect(stranger.getByText('Open the set-up link')).toBeVisible();
  await stranger.goto('/setup?token=wrong');
  await expect(stranger.getByRole('heading', { name: 'This link does not work' })).toBeVisible();

  const link = await server.setupLink();
  await stranger.goto(link);
  await submitSetup(stranger, ADMIN, 'a slip of the finger');
  await expect(stranger.getByText('The two passwords differ.')).toBeVisible();
  await expect(stranger.getByLabel('Email')).toHaveValue(ADMIN.email);
  await submitSetup(stranger);
  await expect(stranger.getByRole('button', { name: 'Sign out' })).toBeVisible();

  await stranger.goto(link);
  await expect(stranger.getByRole('heading', { name: 'already set up' })).toBeVisible();

  await server.restart();
  await stranger.goto('/');
  await expect(stranger.getByRole('button', { name: 'Sign out' })).toBeVisible();
  expect(server.log).not.toContain('/setup');
});

for (const hostname of ['127.0.0.1', 'localhost']) {
  test(`on ${hostname}, signing in leads back to the page that was asked for`, async ({ server, page }) => {
    const tokensPage = `http://${hostname}:${server.port}/settings/tokens?a=1&b=2`;
    await page.context().clearCookies();
    await page.goto(tokensPage);
    await submitSignIn(page, { ...ADMIN, password: 'not the password' });
    await expect(page.getByText('The email address or password is wrong.')).toBeVisible();
    await submitSignIn(page, { ...ADMIN, email: ADMIN.email.toUpperCase() });

    await expect(page).toHaveURL(tokensPage);
    const status = await page.evaluate(async () => (await fetch('/api/v1/demo', { method: 'DELETE' })).status);
    expect(status).toBe(200);
  });
}

test('signing in never leads to another site', async ({ server, page }) => {
  await page.context().clearCookies();
  await page.goto(`/sign-in?next=//localhost:${server.port}/settings/tokens`);
  await submitSignIn(page);
  await expect(page).toHaveURL('/');
});

test('signing out ends the session on the server too', async ({ page }) => {
  const cookies = await page.context().cookies();
  expect(cookies).toMatchObject([{ httpOnly: true, sameSite: 'Lax' }]);
  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page).toHaveURL('/sign-in');

  await page.context().addCookies(cookies);
  expect((await page.request.get('/api/v1/apps')).status()).toBe(401);
});

test('wrong passwords are limited, whatever address they claim to come from', async ({ page, stranger }) => {
  for (let attempt = 0; attempt < limits.signInFailuresMax; attempt++) {
    await stranger.setExtraHTTPHeaders({ 'X-Forwarded-For': `192.0.2.${attempt}` });
    await stranger.goto('/sign-in');
    await submitSignIn(stranger, { ...ADMIN, password: `guess ${attempt}` });
    await expect(stranger.getByText('password is wrong')).toBeVisible();
  }
  await submitSignIn(stranger);
  await expect(stranger.getByText('Too many attempts')).toBeVisible();
  expect((await page.request.get('/api/v1/apps')).status()).toBe(200);
});

test('a cookie changes nothing unless the call comes from our own pages', async ({ server, page }) => {
  const send = async (headers: Record<string, string>) =>
    (await page.request.post('/api/v1/topics/sales/events', { data: { total: 1 }, headers })).status();

  expect(await send({})).toBe(403);
  expect(await send({ Origin: 'http://other.example' })).toBe(403);
  expect(await send({ Origin: server.url })).toBe(200);
  expect(await (await page.request.get('/api/v1/topics')).json()).toEqual({ topics: [{ name: 'sales', events: 1 }] });
});
