import {join} from 'node:path';
import {pathToFileURL} from 'node:url';
import fc from 'fast-check';
import {expect, it} from 'vitest';
import {checkJob} from '../../../src/intake/read-job.js';
import {Redactor} from '../../../src/system/redactor.js';
import {readSettings} from '../../../src/system/settings.js';
import {baselineKeyOf} from '../../../src/visual/baseline-key.js';

const url = 'https://shop.example/docs/start.html';

async function keyOf(input = {}, {name = 'hero', secret = '', fileRoot = undefined} = {}) {
  const {job} = await checkJob({url, ...input}, '270314T0905-shop');
  const settings = {...readSettings({}, import.meta.dirname), fileRoot};
  const redactor = new Redactor([{name: 'TOKEN', value: secret}]);
  return baselineKeyOf({job, settings, redactor}, 'chromium', name);
}

it('is a readable path that does not depend on the origin', async () => {
  const key = 'default/shop/docs,start.html/chromium/hero.png';
  expect(await keyOf()).toBe(key);
  expect(await keyOf({url: 'http://127.0.0.1:8123/docs/start.html'})).toBe(key);
  for (const folder of ['one', 'two']) {
    const fileRoot = join(import.meta.dirname, folder);
    const file = pathToFileURL(join(fileRoot, 'docs/start.html')).href;
    expect(await keyOf({url: file}, {fileRoot})).toBe(key);
  }
});

it('tells suites, pages and devices apart, even where case is ignored', async () => {
  const viewport = {width: 400, height: 300};
  const paths = ['', 'a/b', 'a,b', 'a/B', 'a/b/', 'a/b?x', 'a/b?y', 'a/b#/route'];
  const options = [{viewport}, {viewport, colorScheme: 'dark'}, {deviceScaleFactor: 2}];
  const jobs = [
    {},
    {suite: 'night'},
    {suite: 'Night'},
    {device: {id: 'iPhone 15'}},
    ...options.map(windowOptions => ({device: {windowOptions}})),
    ...paths.map(path => ({url: `https://shop.example/${path}`})),
  ];
  const keys = await Promise.all(jobs.map(job => keyOf(job)));
  expect(new Set(keys.map(key => key.toLowerCase())).size).toBe(jobs.length);
});

it('holds no secret and no query, and outlasts a change of the secret', async () => {
  const withSecret = secret =>
    keyOf({url: `https://shop.example/${secret}/?key=${secret}&visitor=carol`}, {secret});
  const key = await withSecret('swordfish');
  expect(key).not.toMatch(/swordfish|carol/);
  expect(await withSecret('marlinspike')).toBe(key);
});

it('gives any two names two files in one folder', async () => {
  const name = fc.string({unit: fc.constantFrom(...'aA./\\ :é'), minLength: 1, maxLength: 3});
  const property = fc.asyncProperty(name, name, async (one, other) => {
    const keys = await Promise.all([one, other].map(name => keyOf({}, {name})));
    expect(keys[0]).toMatch(/^default\/shop\/docs,start\.html\/chromium\/[^/\\:.][^/\\:]*\.png$/);
    expect(keys[0].toLowerCase() === keys[1].toLowerCase()).toBe(one === other);
  });
  await fc.assert(property, {seed: 4, numRuns: 200});
});
