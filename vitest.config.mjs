import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,cli,lib,processing,examples}/**/*.test.ts'],
    testTimeout: 60_000,
    // Far from UTC, so that code which leans on the process's zone fails here.
    env: { TZ: 'Pacific/Chatham' },
  },
});
