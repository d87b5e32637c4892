import { test as base, type Page } from '@playwright/test';
import { submitSetup } from '@/e2e/support/admin';
import { Api } from '@/e2e/support/api';
import { Server } from '@/e2e/support/server';

export { expect } from '@playwright/test';

interface Fixtures {
  /** Off unless a file says `test.use({ demo: true })`. */
  demo: boolean;
  /** A fresh installation for this test alone. */
  server: Server;
  api: Api;
  /** The admin, signed in and on the home page. */
  page: Page;
  /** A browser with no cookies. Ask for it without `page`, and there is no admin yet. */
  stranger: Page;
}

export const test = base.extend<Fixtures>({
  demo: [false, { option: true }],

  server: async ({ demo }, provide, testInfo) => {
    const server = await Server.create({ demo });
    try {
      await server.start();
      await provide(server);
    } finally {
      await server.dispose();
      if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach('server log', { body: server.log });
    }
  },

  baseURL: ({ server }, provide) => provide(server.url),

  api: ({ server }, provide) => provide(new Api(server.url, server.adminToken)),

  page: async ({ page, server }, provide) => {
    const link = new URL(await server.setupLink());
    await page.goto(link.pathname + link.search);
    await submitSetup(page);
    await page.waitForURL('/');
    await provide(page);
  },

  stranger: async ({ browser, baseURL }, provide) => {
    const context = await browser.newContext({ baseURL });
    await provide(await context.newPage());
    await context.close();
  },
});
