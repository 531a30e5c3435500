import {defineConfig} from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // CommonJS packages are imported as Node imports them.
    deps: {interopDefault: false},
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // Tests spend much of their time waiting for pages, but more workers only compete for the cores.
    maxWorkers: 3,
  },
});
