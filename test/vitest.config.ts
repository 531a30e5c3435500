import {defineConfig} from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Each worker drives a browser, so more of them only compete for the cores.
    maxWorkers: 2,
  },
});
