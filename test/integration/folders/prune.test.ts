import {renameSync} from 'node:fs';
import {expect, test} from 'vitest';
import {seriesOf} from '../../../src/model/time.js';
import {newRunId} from '../../../src/sources/identity.js';
import {announceRun} from '../../../src/store/announce.js';
import {approve} from '../../../src/store/approval.js';
import {ReportsFolder} from '../../../src/store/reports-folder.js';
import {RunDraft} from '../../../src/store/run-draft.js';
import {runFolder} from '../../../src/store/stored-runs.js';
import {prune} from '../../../src/worker/prune.js';
import {sampleReport} from '../../support/sample-report.js';
import {workshop} from '../../support/workshop.js';

function store() {
  const shop = workshop();
  const home = {reportsDir: shop.path('reports'), workingDir: undefined};
  async function publish(jobId: string, {images = [], byHand = false} = {}) {
    const report = await sampleReport({start: []}, {job: {id: jobId}});
    const [id, series] = [newRunId(), seriesOf({id: jobId})];
    Object.assign(report.run, {id, series, folder: runFolder(series, id)});
    await new ReportsFolder(home.reportsDir).prepare();
    const draft = await RunDraft.open(home.reportsDir, id, report.run.folder);
    for (const name of images) {
      const actual = {path: `${name}.png`, hash: '', width: 1, height: 1};
      const evidence = {name, actIndex: 0, result: 'candidate', message: '', actual};
      report.quality.visual.evidence.push({...evidence, baselineKey: actual.path});
      await draft.write(actual.path, Buffer.from(`\x89PNG\r\n\x1a\n${id}`, 'latin1'));
    }
    await announceRun(home.reportsDir, await draft.publish(report, home, async () => {}));
    const isTaken = shop.list('jobs/done').includes(`${jobId}.json`);
    if (!byHand) shop.write(`jobs/done/${jobId}${isTaken ? `.${id}` : ''}.json`, id);
    return id;
  }
  const keep = (count: number) => prune(['a'], {home, jobsDir: shop.path('jobs'), keep: count});
  const done = () => shop.list('jobs/done').map(name => shop.read(`jobs/done/${name}`));
  return {shop, home, publish, keep, done};
}

test('prune deletes older runs with their jobs and raw reports, and mends the index', async () => {
  const {shop, publish, done} = store();
  const runs = [];
  for (const id of ['200101T0000-a', 'a', 'a', 'a', '200102T0000-a', 'b'])
    runs.push(await publish(id));
  for (const args of [[], ['--keep', '0']])
    expect((await shop.run(['prune', ...args])).code).toBe(3);
  expect(await shop.run(['prune', '--keep', '2'])).toMatchObject({stdout: 'Deleted 3 runs.\n'});
  expect([...shop.runs('a'), ...shop.runs('b')]).toEqual(runs.slice(3));
  expect(done().sort()).toEqual(runs.slice(3));
  expect(shop.list('reports/raw')).toEqual(['200102T0000-a.json', 'a.json', 'b.json']);
  const index = shop.read('reports/index.html');
  expect(index).toContain(runs[4]);
  for (const gone of runs.slice(0, 3)) expect(index).not.toContain(gone);
});

test('a candidate stays until it is approved or replaced', async () => {
  const {shop, home, publish, keep} = store();
  await publish('a', {images: ['x']});
  const waiting = [await publish('a', {images: ['x', 'y']}), await publish('a', {images: ['x']})];
  const newest = await publish('a');
  expect(await keep(1)).toEqual({deleted: 1, waiting: 2});
  await approve(home, {series: 'a', run: waiting[0], names: ['y']});
  await keep(1);
  expect(shop.runs('a')).toEqual([waiting[1], newest]);
  expect(shop.list('reports/baselines')).toEqual(['y.png', 'y.png.json']);
});

test("a run whose job is not done stays, and a run by hand takes no other's job", async () => {
  const {shop, publish, keep, done} = store();
  await publish('a', {byHand: true});
  const [unfinished, newest] = [await publish('a', {byHand: true}), await publish('a')];
  shop.write(`jobs/running/${unfinished}@1@w@a.json`, '{}');
  await keep(1);
  expect([shop.runs('a'), done()]).toEqual([[unfinished, newest], [newest]]);
});

test('what a killed prune left is finished, also by several at once', async () => {
  const {shop, publish, keep, done} = store();
  const runs = [];
  for (let n = 0; n < 6; n++) runs.push(await publish('a'));
  renameSync(shop.path('reports/runs/a', runs[1]), shop.path(`reports/runs/a/.pruned-${runs[1]}`));
  await Promise.all([keep(1), keep(1), keep(1)]);
  expect([shop.runs('a'), done()]).toEqual([[runs[5]], [runs[5]]]);
  expect(await keep(1)).toEqual({deleted: 0, waiting: 0});
});

test('a link among the series is not followed', async () => {
  const {shop, keep} = store();
  for (const id of [newRunId(), newRunId()]) shop.write(`elsewhere/${id}/file`, '');
  shop.link('elsewhere', 'reports/runs/a');
  await keep(1);
  expect(shop.list('elsewhere')).toHaveLength(2);
});
