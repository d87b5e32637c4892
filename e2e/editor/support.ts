import { expect, type Locator, type Page } from '@playwright/test';

export const button = (within: Page | Locator, name: string | RegExp): Locator =>
  within.getByRole('button', { name, exact: true });

export const box = (page: Page, name: string): Locator => page.getByRole('textbox', { name, exact: true });

export const step = (page: Page, path: string): Locator => page.locator(`[data-step="${path}"]`);

/** All of it, which the page holds only while it is short enough to be drawn whole. */
export async function expectYaml(page: Page, text: string): Promise<void> {
  const lines = () => box(page, 'YAML').locator('.cm-line').allTextContents();
  await expect.poll(async () => (await lines()).join('\n')).toBe(text);
}
