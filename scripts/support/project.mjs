// These scripts start before any package is installed, so they import only from Node.
import {spawnSync} from 'node:child_process';
import {fileURLToPath} from 'node:url';
import {parseArgs} from 'node:util';

export const root = fileURLToPath(new URL('../..', import.meta.url));

/**
 * Imports a module that the build has made.
 * @param {string} path Relative to `dist/`.
 */
export function importBuilt(path) {
  return import(new URL(`../../dist/${path}`, import.meta.url).href);
}

/**
 * Runs a command in the project's folder, and tells whether it succeeded. What it prints goes to
 * standard error, which leaves standard output to `npm pack --json` and the like.
 * @param {string[]} commandLine
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {boolean}
 */
export function succeeds([command = '', ...args], options) {
  return spawnSync(command, args, {cwd: root, stdio: ['ignore', 2, 2], ...options}).status === 0;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(3);
}

/**
 * Reads a script's arguments. Any that it does not know, such as `--help`, get the usage.
 * @template {NonNullable<import('node:util').ParseArgsConfig['options']>} Options
 * @param {string} usage
 * @param {Options} options
 * @returns {ReturnType<typeof parseArgs<{allowPositionals: true, options: Options}>>}
 */
export function readCommandLine(usage, options) {
  try {
    return parseArgs({allowPositionals: true, options});
  } catch {
    return fail(usage);
  }
}
