import {chmodSync, chownSync, symlinkSync} from 'node:fs';
import {expect, test} from 'vitest';
import {supplied} from '../../../src/engines/shared/supplied-file.js';
import {readSettings} from '../../../src/system/settings.js';
import {workshop} from '../../support/workshop.js';

const refused = /is refused, since those who write jobs/;
const engine = 'vendor/pour/pour.min.js';

function share(files: Record<string, string>, mode = 0o755) {
  const shop = workshop();
  for (const [name, text] of Object.entries(files)) shop.write(`share/${name}`, text);
  shop.write('share/jobs/todo/a.json', {});
  chmodSync(shop.path('share'), mode);
  const read = (variables = {}, invocation = {}, cwd = 'share') =>
    readSettings(variables, shop.path(cwd), invocation);
  return {...shop, read};
}

test.each(['.env', engine])('%s is refused in the jobs or reports folder', name => {
  const shop = share({[name]: ''});
  shop.link('share', 'link');
  expect(shop.read().jobsDir).toBe(shop.path('share/jobs'));
  expect(() => shop.read({JOBDIR: '.'})).toThrow(refused);
  expect(() => shop.read({}, {reports: '..'})).toThrow(refused);
  expect(() => shop.read({}, {jobs: shop.path('link')})).toThrow(refused);
});

test('a link from a private folder into the jobs folder is refused', () => {
  const shop = share({'jobs/settings': ''});
  symlinkSync(shop.path('share/jobs/settings'), shop.path('share/.env'));
  expect(shop.read).toThrow(refused);
});

test.each([0o777, 0o2775])('so is a share of mode %d, wherever its .env moves the jobs', mode => {
  const shop = share(
    {'.env': 'JOBDIR=/nowhere/jobs\nREPORTDIR=/nowhere/reports', 'app/.env': ''},
    mode,
  );
  expect(shop.read).toThrow(`other users may write to ${shop.path('share')}`);
  expect(() => shop.read({JOBDIR: '../jobs'}, {}, 'share/app')).toThrow(refused);
});

test.runIf(process.getuid?.() === 0)('a private group is no other user, and any other is', () => {
  const shop = share({'.env': 'WAITS=7'}, 0o775);
  chmodSync(shop.path('share/.env'), 0o664);
  expect(shop.read().waitsMs).toBe(7);
  chownSync(shop.path('share'), 0, 4242);
  expect(shop.read).toThrow(refused);
  chmodSync(shop.path('share'), 0o1777);
  expect(shop.read().waitsMs).toBe(7);
  chownSync(shop.path('share/.env'), 4242, 4242);
  expect(shop.read).toThrow(refused);
});

test('an open checkout with no jobs folder has no job writers, until it is watched', () => {
  const shop = workshop();
  shop.write('.env', 'WAITS=7');
  chmodSync(shop.dir, 0o777);
  expect(readSettings({}, shop.dir).waitsMs).toBe(7);
  expect(() => readSettings({}, shop.dir, {takesJobs: true})).toThrow(refused);
});

test('an engine that is put on the share later is not run', async () => {
  const shop = share({'vendor/autoload.php': ''}, 0o777);
  const settings = shop.read();
  shop.write(`share/${engine}`, '');
  expect(await supplied('pour').missingRequirement(settings)).toMatch(refused);
});
