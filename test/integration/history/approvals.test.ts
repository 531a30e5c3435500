import {readFileSync, rmSync, writeFileSync} from 'node:fs';
import {outputFileSync} from 'fs-extra/esm';
import {expect, it} from 'vitest';
import {tested} from '../../support/observations.js';
import {page} from '../../support/page-model.js';
import {faulty, series} from '../../support/series.js';

const gated = {execution: {quality: {a11y: {baseline: true}}}};
const having = (...names) => page(...names.map(name => faulty('img', {src: `/${name}.png`})));
const file = 'baselines/default/shop/findings.json';
const phone = {job: {device: {id: 'iPhone 15'}}};

it('keeps the approved findings of the pages that a run did not test', async () => {
  const shop = series(gated);
  await shop.site({'/a': having('a'), '/b': having('b'), '/c': having('c')});
  await shop.approve();
  await shop.site({'/a': having('new'), '/b': having()});
  await shop.approve();
  const {pages} = await shop.site({'/a': having('new'), '/b': having('b'), '/c': having('c')});
  expect(pages.map(({verdict}) => verdict)).toEqual(['passed', 'failed', 'passed']);
});

it.each(['with', 'without'])(
  'refuses findings that are older than a baseline %s a record of its run',
  async record => {
    const shop = series(gated);
    const [older, newer] = [await shop.page(having('a')), await shop.page(having('b'))];
    await shop.approve();
    const approved = readFileSync(shop.path(file), 'utf8');
    if (record === 'without') rmSync(shop.path(file.replace('.json', '.source.json')));
    await expect(shop.approve(undefined, older.run.id)).rejects.toThrow(
      `older than the present baseline of "findings", which was approved from run ${newer.run.id}`,
    );
    await shop.approve();
    expect(readFileSync(shop.path(file), 'utf8')).toBe(approved);
    rmSync(shop.path(file));
    await shop.approve(undefined, older.run.id);
    expect((await shop.page(having('a'))).verdict).toBe('passed');
  },
);

it('refuses all of an approval if one of its images is older than the baseline', async () => {
  const shop = series({visual: {mode: 'fail'}});
  const run = async (mark: string) => {
    const visuals = ['top', 'end'].map(name => ({
      ...{name, result: 'candidate', message: 'Waits', baselineKey: `${name}.png`},
      actual: {path: `${name}.png`},
    }));
    const {run} = await shop.page({acts: [tested('axe')], evidence: {visuals}});
    const png = Buffer.from(`89504e470d0a1a0a${mark}`, 'hex');
    for (const {actual} of visuals) outputFileSync(shop.path(run.folder, actual.path), png);
    return run.id;
  };
  const [older] = [await run('01'), await run('02')];
  await shop.approve(['end']);
  await expect(shop.approve(undefined, older)).rejects.toThrow('baseline of "end"');
  expect(() => readFileSync(shop.path('baselines/top.png'))).toThrow();
  await shop.approve(['top'], older);
  expect(readFileSync(shop.path('baselines/end.png')).at(-1)).toBe(2);
});

it('keeps the approved findings of each device apart', async () => {
  const shop = series(gated);
  await shop.page(having('wide'));
  await shop.approve();
  expect((await shop.page(having('wide'), phone)).verdict).toBe('failed');
  await shop.page(having('narrow'), phone);
  await shop.approve();
  expect((await shop.page(having('wide'))).verdict).toBe('passed');
  expect((await shop.page(having('narrow'), phone)).verdict).toBe('passed');
});

it('lets findings that version 0.2 approved hold for any device', async () => {
  const shop = series(gated);
  await shop.page(having('a'));
  await shop.approve();
  const {profile, ...older} = JSON.parse(readFileSync(shop.path(file), 'utf8'));
  writeFileSync(shop.path(file), JSON.stringify(older));
  expect((await shop.page(having('a'), phone)).verdict).toBe('passed');
});
