// Node takes far longer over hundreds of small modules than over a few large ones.
import {readFileSync, writeFileSync} from 'node:fs';
import {build} from 'esbuild';
import {noticesOf} from './notices.mjs';
import {fail} from './project.mjs';

/** The packages that most commands load. The others stay where npm can update them. */
const bundled = [
  'aria-query',
  '@exodus/bytes',
  'diff',
  'fs-extra',
  'jsonc-parser',
  'tldts',
  'yargs',
  'zod',
];

/** A bundled CommonJS package needs this to reach Node's own modules. */
const requireShim = `import {createRequire as requireFor} from 'node:module';
const require = requireFor(import.meta.url);`;

/** Replaces the package's compiled entry points with bundles, which are split at each `import()`. */
export async function bundleEntryPoints() {
  const {bin, exports, dependencies} = JSON.parse(readFileSync('package.json', 'utf8'));
  const built = [bin.dropkerb, ...Object.values(exports).flatMap(each => each.default ?? [])];
  const {metafile} = await build({
    entryPoints: built.map(path => path.replace(/^(\.\/)?dist(.*)\.js$/, 'src$2.ts')),
    outbase: 'src',
    outdir: 'dist',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20.19',
    // Node 20 gives each `{...a, b}` a shape of its own, which slows all code that meets thousands.
    supported: {'object-rest-spread': false},
    mainFields: ['module', 'main'],
    external: Object.keys(dependencies).filter(name => !bundled.includes(name)),
    alias: {'string-width': './scripts/support/plain-width.mjs'},
    banner: {js: requireShim},
    metafile: true,
    logLevel: 'warning',
  });
  for (const [path, {imports}] of Object.entries(metafile.inputs)) {
    const pageCode = imports.find(one => one.path.endsWith('.page.ts'));
    if (pageCode && !path.endsWith('.page.ts'))
      fail(`${path} runs in Node, so it may import only types from ${pageCode.path}.`);
  }
  writeFileSync('dist/chunks/NOTICES.txt', noticesOf(Object.keys(metafile.inputs)));
}
