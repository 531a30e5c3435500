// Compiles the Node code with tsc, and bundles the code that runs in pages with esbuild.
import {execFileSync} from 'node:child_process';
import {chmodSync, existsSync, rmSync} from 'node:fs';
import {fileURLToPath} from 'node:url';
import {build} from 'esbuild';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
rmSync('dist', {recursive: true, force: true});

execFileSync(process.execPath, ['node_modules/typescript/bin/tsc'], {stdio: 'inherit'});
if (existsSync('dist/cli/main.js')) chmodSync('dist/cli/main.js', 0o755);

await build({
  entryPoints: ['report.ts', 'index.ts', 'style.css'].map(name => `src/page/report-viewer/${name}`),
  outdir: 'dist/report-viewer',
  bundle: true,
  minify: true,
  target: ['chrome111', 'firefox121', 'safari16.4'],
  logLevel: 'warning',
});

await build({
  entryPoints: ['src/page/scripts/*.ts'],
  outdir: 'dist/page',
  bundle: true,
  minify: true,
  format: 'iife',
  globalName: 'pageScript',
  target: 'es2022',
  logLevel: 'warning',
});
