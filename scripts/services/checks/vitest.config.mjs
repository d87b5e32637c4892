import { defineConfig } from 'vitest/config';

// Apart from the product's tests, since these take servers down.
export default defineConfig({
  test: { dir: import.meta.dirname, fileParallelism: false, testTimeout: 180_000 },
});
