import {createRequire} from 'node:module';

/** Loads Playwright when it is first needed. `import()` takes half as long again, scanning its source. */
export function loadPlaywright(): typeof import('playwright') {
  return createRequire(import.meta.url)('playwright');
}
