import type { Page } from '@playwright/test';

export const ADMIN = { email: 'ada@example.com', password: 'correct horse battery' };

/** Fills in and sends the set-up form that the page shows. */
export async function submitSetup(page: Page, { email, password } = ADMIN, repeated = password): Promise<void> {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password', { exact: true }).fill(password);
  await page.getByLabel('Password again').fill(repeated);
  await page.getByRole('button', { name: 'Create account' }).click();
}

/** Fills in and sends the sign-in form that the page shows. */
export async function submitSignIn(page: Page, { email, password } = ADMIN): Promise<void> {
  await page.getByLabel('Email').fill(email);
  await page.getByLabel('Password').fill(password);
  await page.getByRole('button', { name: 'Sign in' }).click();
}
