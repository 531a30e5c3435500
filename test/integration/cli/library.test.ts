import {execFileSync} from 'node:child_process';
import {readFileSync} from 'node:fs';
import {join} from 'node:path';
import fs from 'fs-extra';
import {expect, test} from 'vitest';
import {doJob} from '../../../src/index.js';
import {gatedSite} from '../../support/gated-site.js';
import {projectDir, until, workshop} from '../../support/workshop.js';

/** Unpacks `npm pack` outside the checkout, where it can reach only its declared dependencies. */
function installed() {
  const shop = workshop();
  const pack = ['pack', '--ignore-scripts', '--silent', '--pack-destination', shop.dir];
  const archive = String(execFileSync('npm', pack, {cwd: projectDir}))
    .trim()
    .split('\n')
    .at(-1);
  execFileSync('tar', ['-xf', archive], {cwd: shop.dir});
  fs.moveSync(shop.path('package'), shop.path('node_modules/dropkerb'));
  fs.removeSync(shop.path(archive));
  const {dependencies, bin} = JSON.parse(readFileSync(join(projectDir, 'package.json'), 'utf8'));
  for (const name of Object.keys(dependencies)) {
    const [from, to] = [projectDir, shop.dir].map(root => join(root, 'node_modules', name));
    fs.ensureSymlinkSync(from, to, 'junction');
  }
  return {shop, bin: shop.path('node_modules/dropkerb', bin.dropkerb)};
}

test('the packed command scans, and the library loads by import and by require', async () => {
  const [{shop, bin}, site] = [installed(), await gatedSite()];
  const exported = {
    dropkerb: ['doJob', 'dirWatch', 'netWatch', 'getFlow', 'getUserPathActs'],
    'dropkerb/run': ['doJob'],
    'dropkerb/dirWatch': ['dirWatch'],
    'dropkerb/netWatch': ['netWatch'],
    'dropkerb/procs/flow': ['getFlow'],
    'dropkerb/procs/userPath': ['getUserPathActs'],
  };
  const script = `(async () => {
    for (const [path, names] of Object.entries(${JSON.stringify(exported)}))
      for (const module of [require(path), await import(path)])
        for (const name of names) console.log(typeof module[name]);
  })()`;
  expect((await shop.node(['-e', script]).ended).stdout).toBe('function\n'.repeat(20));

  shop.write(
    'typed.mts',
    `import {doJob, getFlow} from 'dropkerb';
    import {netWatch} from 'dropkerb/netWatch';
    const isClean: boolean = await netWatch(false, 5);
    const result = await doJob({url: '', engines: ['axe'], acts: [{type: 'link', which: 'a'}]});
    if (result.run) console.log(result.quality.a11y.status, getFlow(result));
    // @ts-expect-error
    await doJob({engines: ['axxe']});`,
  );
  const tsc = [join(projectDir, 'node_modules/typescript/bin/tsc'), '--noEmit', '--strict'];
  const checked = await shop.node([...tsc, '--module', 'nodenext', 'typed.mts']).ended;
  expect(checked).toMatchObject({code: 0, stdout: ''});

  expect((await shop.node([bin, 'scan', site.url('/faulty'), '--id', 'a']).ended).code).toBe(1);
  expect(shop.json('reports/raw/a.json').jobData.preventions).toEqual({});
  expect(shop.json('reports/raw/a.json').findings).not.toEqual([]);
});

test('doJob calls share a browser, write nothing, and let the process end', async () => {
  const [shop, site] = [workshop(), await gatedSite()];
  const script = `
    const childProcess = require('node:child_process');
    const browsers = new Set();
    const look = () => String(childProcess.execFileSync('ps', ['-A', '-o', 'ppid=,pid=,comm=']))
      .split('\\n').map(row => row.trim().split(/ +/))
      .filter(([parent, , name]) => parent == process.pid && !/(ps|sh)$/.test(name))
      .forEach(([, pid]) => browsers.add(pid));
    const {doJob} = require(${JSON.stringify(join(projectDir, 'dist/index.js'))});
    const run = () => doJob(${JSON.stringify(site.job('/faulty'))}).finally(look);
    (async () => {
      const reports = [...await Promise.all([run(), run()]), await run()];
      console.log(browsers.size, reports.map(report => report.findings.length + ' ' + report.run.folder).join());
    })()`;
  const {code, stdout} = await shop.node(['-e', script]).ended;
  expect([code, stdout]).toEqual([0, '1 1 null,1 null,1 null\n']);
  expect(shop.list('.')).toEqual([]);
});

test('doJob leaves its argument alone, and stops at its signal', async () => {
  const site = await gatedSite();
  const [job, stop, events] = [site.job('/held'), new AbortController(), []];
  const running = doJob(job, {signal: stop.signal, onProgress: ({event}) => events.push(event)});
  await until(() => site.visitsTo('/held'));
  stop.abort(new Error('Enough'));
  await expect(running).rejects.toThrow('Enough');
  expect(job).toEqual(site.job('/held'));
  expect(events[0]).toBe('jobStart');
});

test('a progress listener that throws costs the job nothing', async () => {
  const site = await gatedSite();
  const onProgress = () => {
    throw new Error('A careless listener');
  };
  expect(await doJob(site.job('/open'), {onProgress})).toMatchObject({verdict: 'passed'});
});

const circular = {};
circular.self = circular;

test.each([[{id: 'a', url: 7, run: {}}, 'a'], [null], [[]], ['text'], [circular]])(
  'doJob gives back the invalid job %o',
  async (job, id = undefined) => {
    const events = [];
    const result = await doJob(job, {onProgress: event => events.push(event)});
    expect(result).toMatchObject({
      jobData: {aborted: true, abortedAct: null, abortMessage: expect.stringMatching(/\w/)},
      verdict: 'inconclusive',
      findings: [],
    });
    expect([result.id, result.run]).toEqual([id, undefined]);
    expect(events).toEqual([{event: 'jobEnd', id, aborted: true}]);
  },
);

test('dirWatch without forever waits for one job, does it and ends', async () => {
  const [shop, site] = [workshop(), await gatedSite()];
  const library = JSON.stringify(join(projectDir, 'dist/index.js'));
  const watch = shop.node(['-e', `require(${library}).dirWatch(false, 5)`]);
  await until(() => shop.list('jobs').includes('todo'));
  for (const name of ['a.json', 'b.json']) shop.drop(name, site.job('/'));
  expect((await watch.ended).code).toBe(0);
  expect([shop.list('jobs/done'), shop.list('jobs/todo')]).toEqual([['a.json'], ['b.json']]);
});
