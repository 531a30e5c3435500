import {existsSync, readFileSync} from 'node:fs';
import {join} from 'node:path';
import {fail, root, succeeds} from './project.mjs';

/** Installs the locked packages, unless each is there already in its locked version. */
export function ensurePackages() {
  /** @type {Record<string, {version: string, optional?: boolean}>} */
  const locked = readJson('package-lock.json').packages;
  const current = Object.entries(locked).every(([folder, {version, optional}]) => {
    const installed = readJson(join(folder, 'package.json'));
    // Optional packages are mostly binaries for other platforms.
    return folder === '' || (installed ? installed.version === version : optional);
  });
  if (current) return;
  console.error('Installing packages...');
  // On Windows npm is a batch file, which only a shell can start.
  if (!succeeds(['npm ci --include=dev --no-audit'], {shell: true})) {
    fail('The packages could not be installed. Fix what npm reported above, and try again.');
  }
}

/**
 * @param {string} path
 * @returns {any} Nothing if the file is absent.
 */
function readJson(path) {
  const file = join(root, path);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}
