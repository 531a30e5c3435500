// Playwright sends each document 350 KB of script before it takes an ARIA snapshot. Our own script
// holds the small part of it that takes one, so the format stays that of the pinned Playwright.
import {readFileSync} from 'node:fs';
import {runInNewContext} from 'node:vm';

export const playwrightBundle = 'node_modules/playwright-core/lib/coreBundle.js';

const wantedFiles = [
  'isomorphic/ariaSnapshot',
  'isomorphic/ariaSnapshotRenderer',
  'isomorphic/cssTokenizer',
  'isomorphic/stringUtils',
  'isomorphic/yaml',
  'injected/src/ariaSnapshot',
  'injected/src/ariaSnapshotDistiller',
  'injected/src/domUtils',
  'injected/src/roleUtils',
];
const exported =
  'generateAriaTree, renderAriaSnapshotAsYaml, renderAriaTreeAsJSON, setGlobalOptions';

/** @type {import('esbuild').Plugin} Provides the module `playwright-aria`. */
export const playwrightAria = {
  name: 'playwright-aria',
  setup(build) {
    build.onResolve({filter: /^playwright-aria$/}, ({path}) => ({path, namespace: path}));
    build.onLoad({filter: /./, namespace: 'playwright-aria'}, () => ({contents: ariaModule()}));
  },
};

function ariaModule() {
  const literal = readFileSync(playwrightBundle, 'utf8')
    .split('\n')
    .find(line => line.includes('// packages/injected/src/ariaSnapshot.ts'))
    ?.replace(/^[^']*/, '');
  const parts = String(runInNewContext(literal ?? '')).split(/^(?=\/\/ packages\/)/m);
  const wanted = parts.filter(part =>
    wantedFiles.some(file => part.startsWith(`// packages/${file}.ts`)),
  );
  if (wanted.length !== wantedFiles.length)
    throw new Error('This version of Playwright keeps its ARIA snapshot code elsewhere.');
  return `${wanted.join('')}\nexport {${exported}};`;
}
