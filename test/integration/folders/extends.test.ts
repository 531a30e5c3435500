import {expect, test} from 'vitest';
import {Inbox} from '../../../src/sources/folder/inbox.js';
import {readJobFile} from '../../../src/sources/folder/job-reading.js';
import {jobFolders} from '../../../src/sources/folder/layout.js';
import {workshop} from '../../support/workshop.js';

const url = 'http://127.0.0.1/';
const waiver = (rule: string) => ({rule, reason: 'known'});

async function read(job: object, files: object, shop = workshop()) {
  for (const [name, content] of Object.entries(files)) shop.write(`jobs/${name}`, content);
  shop.drop('a.json', job);
  const path = shop.path('jobs/todo/a.json');
  return (await readJobFile(jobFolders(shop.path('jobs')), path, 'a.json')).payload;
}

function inboxOf(shop) {
  const inbox = new Inbox(jobFolders(shop.path('jobs')), () => false);
  return async () => {
    await inbox.list();
    const due = [];
    for (let file = await inbox.next(); file; file = await inbox.next()) due.push(file);
    return due.map(({name, payload}) => `${name} ${payload.kind}`);
  };
}

test('objects merge, waivers add up and other lists are replaced, along a chain', async () => {
  const base = {
    ID: 'base',
    Target: {url: 'http://127.0.0.1/base', what: 'Shop'},
    engines: ['axe', 'ibm'],
    block: ['ads.example.org'],
    execution: {quality: {A11Y: {mode: 'Fail', maxSerious: 3}}},
    waivers: [waiver('base')],
  };
  const {job} = await read(
    {url, extends: 'shared\\team.json', block: null, engines: ['htmlcs'], waivers: [waiver('own')]},
    {
      'shared/base.json': Buffer.from(`\uFEFF// ours\r\n${JSON.stringify(base)}`, 'utf16le'),
      'shared/team.json': {extends: 'base.json', execution: {quality: {a11y: {maxSerious: 1}}}},
    },
  );
  expect(job).toMatchObject({
    id: 'a',
    target: {url, what: 'Shop'},
    engines: ['htmlcs'],
    execution: {quality: {a11y: {mode: 'fail', maxSerious: 1}}},
    waivers: [waiver('own'), waiver('base')],
  });
  expect([job.block, job.extends]).toEqual([undefined, undefined]);
});

test("a shared file's faults have its name, line and column", async () => {
  const {faults, unreadable} = await read(
    {url, extends: '../base.json', waivers: [waiver('own')], strict: 3},
    {'base.json': '{\n  "engines": ["imb"],\n  "waivers": [{"rule": "x"}]\n}'},
  );
  expect(unreadable).toBe(false);
  expect(faults).toEqual([
    expect.stringMatching(/^a.json:1:\d+: strict/),
    expect.stringMatching(/^base.json:2:15: engines\[0\] cannot be "imb"/),
    expect.stringMatching(/^base.json:3:15: waivers\[0\].reason is missing/),
  ]);
});

test('no name leads to a file that is hidden or outside, nor does a link', async () => {
  const shop = workshop();
  const files = {'../out/x.json': {}, '.env.json': {}, '.git/x.json': {}};
  shop.link('out', 'jobs/link');
  shop.link('jobs/.git', 'jobs/plain');
  const names = ['../../out/x.json', shop.path('out/x.json'), 'link/x.json', 'plain/x.json'];
  for (const name of [...names, '.env.json', '.git/x.json', '../../nothing.json']) {
    expect(await read({url, extends: name}, files, shop)).toMatchObject({
      faults: [expect.stringContaining('hidden, or outside')],
      unreadable: false,
    });
  }
});

test('circles and endless chains are refused', async () => {
  const chain = (next: (n: number) => number) =>
    Object.fromEntries([...Array(12).keys()].map(n => [`${n}.json`, {extends: `${next(n)}.json`}]));
  const faultOf = async files => (await read({url, extends: '0.json'}, files)).faults.join();
  expect(await faultOf(chain(n => (n + 1) % 2))).toMatch(/^1.json:1:2: .* circle, back to 0.json/);
  expect(await faultOf(chain(n => n + 1))).toContain('more than 8 files');
});

test('a job waits while its shared file is missing or half copied', async () => {
  const shop = workshop();
  const pass = inboxOf(shop);
  shop.drop('a.json', {url, extends: 'base.json'});
  expect(await pass()).toEqual([]);
  shop.write('jobs/base.json', '{"engines": [');
  expect(await pass()).toEqual([]);
  shop.write('jobs/base.json', {engines: ['axe']});
  expect(await pass()).toEqual(['a.json job']);
});

test('a shared file in todo stays, also once its job has gone, unlike a job with no page', async () => {
  const shop = workshop();
  for (const name of ['base.json', 'forgetful.json']) shop.drop(name, {engines: ['axe']});
  shop.drop('shop.json', {url, extends: 'base.json'});
  expect(await inboxOf(shop)()).toEqual(['forgetful.json invalid', 'shop.json job']);
  shop.drop('shop.json', {url});
  expect(await inboxOf(shop)()).toEqual(['forgetful.json invalid', 'shop.json job']);
});

test('validate looks beside the job, and submit where the workers will', async () => {
  const shop = workshop();
  shop.write('mine/a.json', {url, extends: 'base.json'});
  shop.write('mine/base.json', {schedule: '@daily'});
  expect(await shop.run(['validate', 'mine/a.json'])).toMatchObject({code: 0});
  const refused = await shop.run(['submit', 'mine/a.json']);
  expect(refused).toMatchObject({code: 3, stderr: expect.stringContaining(shop.path('jobs'))});
  shop.write('jobs/base.json', {schedule: '@daily'});
  expect(await shop.run(['submit', 'mine/a.json'])).toMatchObject({code: 0});
  expect([shop.list('jobs/recurring'), shop.list('jobs/todo')]).toEqual([['a.json'], []]);
});
