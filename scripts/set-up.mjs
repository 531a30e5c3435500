// Installs and builds whatever is missing or stale. With --tests, also what only the tests need.
import {writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {ensurePackages} from './support/packages.mjs';
import {ensureBrowser, ensureJava, ensureRedis} from './support/programs.mjs';
import {fail, root, succeeds} from './support/project.mjs';
import {isBuildCurrent} from './support/stamp.mjs';

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  fail(`dropkerb needs Node 20.19 or later, and this is ${process.version}. See nodejs.org.`);
}

ensurePackages();
if (!isBuildCurrent() && !succeeds([process.execPath, 'scripts/build.mjs'])) process.exit(3);

// `npm start` and `npm run demo` begin with `exec`, or the shell that npm starts would keep their
// signals to itself. The Windows shell has no such command, so it is given one.
if (process.platform === 'win32')
  writeFileSync(join(root, 'node_modules/.bin/exec.cmd'), '@%*\r\n');

const lackOfChromium = await ensureBrowser('chromium').catch(error => error.message);
if (lackOfChromium) fail(lackOfChromium);

if (process.argv.includes('--tests')) {
  const lacks = [await ensureBrowser('firefox'), ensureJava(), ensureRedis()];
  for (const lack of lacks) if (lack) console.error(lack);
}
