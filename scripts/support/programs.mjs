import {importBuilt, root, succeeds} from './project.mjs';
import {condaPrefix, findRedis} from './redis.mjs';
import {installSystemPackage, succeedsAsRoot, systemPackageCommand} from './system-packages.mjs';

const playwright = [process.execPath, 'node_modules/playwright/cli.js'];
const downloadLimitMs = 5 * 60_000;

/**
 * Uses a browser that is there, else Playwright's download, else the system's package.
 * @param {'chromium' | 'firefox'} id
 * @returns {Promise<string | undefined>} What a person must do, if none of these worked.
 */
export async function ensureBrowser(id) {
  /** @type {typeof import('../../src/browser/locate.js')} */
  const {locateBrowser, installHint} = await importBuilt('browser/locate.js');
  /** @type {typeof import('../../src/system/settings.js')} */
  const {readSettings} = await importBuilt('system/settings.js');
  const settings = readSettings(process.env, root);
  if (await locateBrowser(id, undefined, settings)) return undefined;
  if (settings.browserPath && id === 'chromium') {
    return `No browser is at ${settings.browserPath}. Correct or unset DROPKERB_BROWSER_PATH.`;
  }

  console.error(`No ${id} was found. Trying Playwright's download...`);
  if (download(id)) return undefined;
  if (installSystemPackage(id) && (await locateBrowser(id, undefined, settings))) return undefined;
  return `Could not install ${id}. To do so, run: ${systemPackageCommand(id) ?? installHint(id)}`;
}

/**
 * @param {string} id
 * @returns {boolean}
 */
function download(id) {
  const env = {PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: '10000', ...process.env};
  if (!succeeds([...playwright, 'install', id], {env, timeout: downloadLimitMs})) return false;
  // Only on Linux does the download need libraries from the system.
  if (process.platform === 'linux' && !succeedsAsRoot([...playwright, 'install-deps', id])) {
    console.error(`If ${id} does not start, run: sudo npx playwright install-deps ${id}`);
  }
  return true;
}

/** @returns {string | undefined} What a person must do, if Java cannot be had. */
export function ensureJava() {
  if (succeeds(['java', '-version'], {stdio: 'ignore'}) || installSystemPackage('java')) {
    return undefined;
  }
  const command = systemPackageCommand('java');
  const fix = command ? `To do so, run: ${command}` : 'Put Java 17 or later on the PATH.';
  return `Could not install Java, which the HTML checker needs. ${fix}`;
}

/** @returns {string | undefined} What a person must do, if no Redis server can be had. */
export function ensureRedis() {
  const conda = ['--prefix', condaPrefix, '--override-channels', '--channel', 'conda-forge'];
  const isThere =
    findRedis() ||
    installSystemPackage('redis') ||
    succeeds(['brew', 'install', 'valkey']) ||
    succeeds(['micromamba', 'create', '--yes', ...conda, 'redis-server']);
  if (isThere) return undefined;
  const command = systemPackageCommand('redis');
  const fix = command ? `To do so, run: ${command}` : 'Put redis-server on the PATH.';
  return `Could not install Redis, without which the tests of the fleet fail. ${fix}`;
}
