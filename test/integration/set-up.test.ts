// The scripts run for real, in a copy of the project. Only the machine is made up: its PATH holds
// the stand-ins below, and Playwright's downloads come from a server that has none.
import {execFile} from 'node:child_process';
import {once} from 'node:events';
import {createServer} from 'node:http';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import fs from 'fs-extra';
import {afterAll, beforeAll, beforeEach, describe, expect, it} from 'vitest';
import {packagePath} from '../../src/system/package.js';

describe.runIf(process.platform === 'linux')('set-up', () => {
  let project: string;
  let downloads = 0;
  const cdn = createServer((_request, response) => {
    downloads++;
    response.writeHead(404).end();
  });
  const at = (path: string) => join(project, path);
  const calls = () => fs.readFileSync(at('bin/calls'), 'utf8').split('\n').filter(Boolean);
  const builtAt = () => fs.statSync(at('dist/.stamp')).mtimeMs;

  const command = (name: string, body = '') =>
    fs.outputFileSync(
      at(`bin/${name}`),
      `#!/bin/sh\n[ "$1" = --version ] && exit\necho "${name} $*" >> bin/calls\n${body}\n`,
      {mode: 0o755},
    );

  const setUp = (...args: string[]) =>
    new Promise<{code: unknown; stderr: string}>(resolve => {
      const env = {
        PATH: at('bin'),
        PLAYWRIGHT_BROWSERS_PATH: at('browsers'),
        PLAYWRIGHT_DOWNLOAD_HOST: `http://127.0.0.1:${cdn.address().port}`,
      };
      execFile(process.execPath, [at('scripts/set-up.mjs'), ...args], {env}, (error, _, stderr) =>
        resolve({code: error?.code ?? 0, stderr}),
      );
    });

  beforeAll(async () => {
    project = await fs.mkdtemp(join(tmpdir(), 'dropkerb set-up '));
    for (const name of [
      'src',
      'scripts',
      'LICENSE',
      'package.json',
      'package-lock.json',
      'tsconfig.json',
      'tsconfig.page.json',
      'tsconfig.shared.json',
    ]) {
      await fs.copy(packagePath(name), at(name));
    }
    await fs.symlink(packagePath('node_modules'), at('node_modules'));
    await once(cdn.listen(0, '127.0.0.1'), 'listening');
  });

  beforeEach(async () => {
    await fs.emptyDir(at('bin'));
    await fs.outputFile(at('bin/calls'), '');
    await fs.outputFile(at('bin/sudo'), '#!/bin/sh\nshift\n"$@"\n', {mode: 0o755});
    downloads = 0;
  });

  afterAll(async () => {
    cdn.close();
    await fs.remove(project);
  });

  it('builds what is missing or stale, and nothing else', async () => {
    command('chromium');
    expect(await setUp()).toEqual({code: 0, stderr: ''});
    const first = builtAt();
    await setUp();
    expect(builtAt()).toBe(first);
    await fs.appendFile(at('src/demo/shop/shop.css'), '/* edited */');
    await setUp();
    expect(await fs.readFile(at('dist/demo/shop/shop.css'), 'utf8')).toContain('edited');
    expect([calls(), downloads]).toEqual([[], 0]);
  });

  it("falls back from Playwright's download to the system's packages", async () => {
    command('apt-get', '[ "$1" = update ] || : > "bin/$4"');
    expect((await setUp('--tests')).code).toBe(0);
    expect(downloads).toBeGreaterThan(0);
    expect(calls().map(call => call.replace(' -y --no-install-recommends', ''))).toEqual([
      'apt-get update',
      'apt-get install chromium-headless-shell',
      'apt-get install firefox-esr',
      'apt-get install default-jre-headless',
      'apt-get install redis-server',
    ]);
  });

  it('takes Redis from conda-forge where the system has no packages', async () => {
    for (const name of ['chromium', 'firefox-esr', 'java', 'micromamba']) command(name);
    expect(await setUp('--tests')).toEqual({code: 0, stderr: ''});
    expect(calls().at(-1)).toMatch(/^micromamba create .* --channel conda-forge redis-server$/);
  });

  it('gives the command when it cannot install the browser', async () => {
    command('apt-get', 'exit 100');
    expect(await setUp()).toEqual({
      code: 3,
      stderr: expect.stringContaining(
        'sudo apt-get update && sudo apt-get install -y --no-install-recommends chromium-headless-shell',
      ),
    });
  });

  it('installs the packages when the lockfile has moved on', async () => {
    command('npm', 'exit 1');
    const lock = await fs.readJson(at('package-lock.json'));
    lock.packages['node_modules/zod'].version = '99.0.0';
    await fs.writeJson(at('package-lock.json'), lock);
    const {code} = await setUp();
    await fs.copy(packagePath('package-lock.json'), at('package-lock.json'));
    expect([code, calls()]).toEqual([3, ['npm ci --include=dev --no-audit']]);
  });
});
