import type { Locator, Page } from '@playwright/test';

export const badge = (page: Page): Locator =>
  page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: /^Incidents/ });

export const section = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });

export const inbox = (page: Page): Locator => page.getByRole('list', { name: 'Incidents' }).getByRole('listitem');

export const records = (page: Page): Locator => page.getByRole('group', { name: 'Records' }).locator('tbody tr');
