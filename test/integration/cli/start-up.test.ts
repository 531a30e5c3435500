import {expect, test} from 'vitest';
import {bin, workshop} from '../../support/workshop.js';

const countHeavyModules = `process.on('exit', () => console.error(
  Object.keys(require.cache).filter(path => /node_modules.(playwright|sharp|bullmq|undici)/.test(path)).length
))`;

test.each([
  [['--help'], false],
  [['validate', 'job.json'], false],
  [['status'], false],
  [['scan', 'page.html', '--engines', 'htmlcs'], true],
])('%j loads heavy packages: %s', async (args, isHeavy) => {
  const shop = workshop();
  shop.write('count.cjs', countHeavyModules);
  shop.write('job.json', {url: 'http://127.0.0.1/', device: {id: 'iphone 15'}});
  shop.write('page.html', '<!doctype html><html lang="en"><title>Fares</title><h1>Fares</h1>');
  const {code, stderr} = await shop.node(['--require', './count.cjs', bin, ...args]).ended;
  expect(code).toBe(0);
  expect(stderr).toMatch(isHeavy ? /^[1-9]\d*\n$/ : /^0\n$/);
});
