import {succeeds} from './project.mjs';

/** @typedef {'chromium' | 'firefox' | 'java' | 'redis'} Program */

/**
 * @typedef {object} Manager
 * @property {string} command
 * @property {string[]} [refresh] Fetches the package lists, which a fresh system lacks.
 * @property {string[]} install
 * @property {Partial<Record<Program, string[]>>} packages Alternatives, best first.
 */

/**
 * Only Debian's Firefox is listed, since it is the one that Playwright is known to drive.
 * @type {Manager[]}
 */
const managers = [
  {
    command: 'apt-get',
    refresh: ['update'],
    install: ['install', '-y', '--no-install-recommends'],
    packages: {
      chromium: ['chromium-headless-shell', 'chromium'],
      firefox: ['firefox-esr'],
      java: ['default-jre-headless'],
      redis: ['redis-server', 'valkey-server'],
    },
  },
  {
    command: 'dnf',
    install: ['install', '-y'],
    packages: {
      chromium: ['chromium'],
      java: ['java-latest-openjdk-headless'],
      redis: ['valkey', 'redis'],
    },
  },
  {
    command: 'apk',
    install: ['add'],
    packages: {chromium: ['chromium'], java: ['openjdk17-jre'], redis: ['valkey', 'redis']},
  },
  {
    command: 'pacman',
    install: ['-S', '--noconfirm'],
    packages: {chromium: ['chromium'], java: ['jre-openjdk-headless'], redis: ['valkey']},
  },
];

/** @type {import('node:child_process').SpawnSyncOptions} */
const quietly = {stdio: 'ignore'};
const timeout = 15 * 60_000;
let refreshed = false;

/**
 * Installs a program from the system's packages, if that needs no password.
 * @param {Program} program
 * @returns {boolean}
 */
export function installSystemPackage(program) {
  const manager = findManager();
  const names = manager?.packages[program];
  if (!manager || !names) return false;
  const {command, refresh, install} = manager;
  if (refresh && !refreshed) refreshed = succeedsAsRoot([command, ...refresh]);
  return names.some(name => succeedsAsRoot([command, ...install, name]));
}

/**
 * The command with which a person installs the program, if this system has it as a package.
 * @param {Program} program
 * @returns {string | undefined}
 */
export function systemPackageCommand(program) {
  const manager = findManager();
  const name = manager?.packages[program]?.[0];
  if (!manager || !name) return undefined;
  const {command, refresh, install} = manager;
  const steps = [...(refresh ? [refresh] : []), [...install, name]];
  return steps.map(args => ['sudo', command, ...args].join(' ')).join(' && ');
}

/**
 * False, with nothing run, where root's rights need a password.
 * @param {string[]} commandLine
 * @returns {boolean}
 */
export function succeedsAsRoot(commandLine) {
  const prefix = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  if (prefix.length > 0 && !succeeds([...prefix, 'true'], quietly)) return false;
  console.error(`Running: ${[...prefix, ...commandLine].join(' ')}`);
  const env = {...process.env, DEBIAN_FRONTEND: 'noninteractive'};
  return succeeds([...prefix, ...commandLine], {env, timeout});
}

/** @returns {Manager | undefined} */
function findManager() {
  if (process.platform !== 'linux') return undefined;
  return managers.find(({command}) => succeeds([command, '--version'], quietly));
}
