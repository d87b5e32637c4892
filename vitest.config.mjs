import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  // As the build does.
  plugins: [
    {
      name: 'yaml-as-text',
      transform: (text, id) => (id.endsWith('.yaml') ? `export default ${JSON.stringify(text)}` : undefined),
    },
  ],
  test: {
    include: ['{app,cli,lib,processing,examples}/**/*.test.ts'],
    setupFiles: ['scripts/lib/seed-tests.mjs'],
    testTimeout: 90_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 30_000 } },
    env: {
      // Far from UTC, so that code which leans on the process's zone fails here.
      TZ: 'Pacific/Chatham',
      STREAMGAUGE_LOG_LEVEL: 'silent',
      // Tests find their servers through `serviceInfo`, and never use ones that the shell names.
      KAFKA_BROKERS: '',
      OPENSEARCH_URL: '',
      DATABASE_URL: '',
    },
  },
});
