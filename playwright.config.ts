import { defineConfig } from '@playwright/test';
import which from 'which';

// With neither, Playwright uses the browser that `npx playwright install chromium` fetches.
const executablePath =
  process.env.CHROMIUM_PATH ||
  ['chromium', 'chromium-browser', 'google-chrome'].map((name) => which.sync(name, { nothrow: true })).find(Boolean) ||
  undefined;

// Tests find their servers through `serviceInfo`, and never use ones that the shell names.
for (const name of ['KAFKA_BROKERS', 'OPENSEARCH_URL', 'DATABASE_URL']) delete process.env[name];

export default defineConfig({
  testDir: 'e2e',
  // Each test starts a server and a worker of its own, so two are work enough for a small machine.
  workers: 2,
  projects: [
    { name: 'product', testIgnore: 'cluster/**' },
    // These stop the servers that others use. On their own: `--project cluster --no-deps`.
    { name: 'cluster', testMatch: 'cluster/*.spec.ts', dependencies: ['product'], workers: 1 },
  ],
  // A test that passes only the second time is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  // These only bound a failure, so they leave room for a slow machine.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    // Recording slows every test, so CI does so only when it tries one again.
    trace: process.env.CI ? 'on-first-retry' : 'retain-on-failure',
    launchOptions: {
      executablePath,
      // Playwright itself turns off background networking, updates and sync.
      args: ['--disable-gpu', '--disable-quic'],
    },
  },
});
