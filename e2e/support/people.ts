import type { Browser, Page } from '@playwright/test';
import { ADMIN } from '@/e2e/support/admin';
import type { Api } from '@/e2e/support/api';
import type { Role } from '@/lib/control/access/rights';

/** Opens an invitation or a reset link, and leaves the page signed in. */
export async function choosePassword(page: Page, link: string, password = ADMIN.password): Promise<void> {
  await page.goto(link);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.getByLabel('Password again').fill(password);
  await page.getByRole('button', { name: /Create account|Set password/ }).click();
  await page.getByRole('button', { name: 'Sign out' }).waitFor();
}

/** ROLE@example.com, signed in, in a browser of their own. Close the page when done. */
export async function joinAs(browser: Browser, api: Api, role: Role, teams?: string[]): Promise<Page> {
  const invitation = JSON.stringify({ email: `${role}@example.com`, role, teams });
  const { url } = await api.call<{ url: string }>('POST', '/invitations', invitation);
  const page = await browser.newPage({ baseURL: new URL(url).origin });
  await choosePassword(page, url);
  return page;
}
