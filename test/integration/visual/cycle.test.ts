import fs from 'fs-extra';
import {expect, it} from 'vitest';
import {useSite} from '../../support/site.js';
import {bare, smallScreen} from '../../support/visual.js';
import {workshop} from '../../support/workshop.js';

const site = useSite();

it('goes from no baseline, through approval, to a change that is caught', async () => {
  const shop = workshop();
  const run = async (colour, {origin = site.origin, ...visual} = {}) => {
    site.routes['/'] = bare(`<main style="color: ${colour}"><h1>Home</h1></main>`);
    const acts = [{type: 'visual', which: 'home'}];
    shop.write('home.json', {url: origin, device: smallScreen, engines: ['axe'], visual, acts});
    const {code} = await shop.run(['run', 'home.json']);
    const report = shop.json('reports/raw/home.json');
    const [evidence] = report.quality.visual.evidence;
    const inRun = ({path}) => shop.path('reports', report.run.folder, path);
    return {code, ...evidence, inRun};
  };
  const baseline = shop.path('reports/baselines/default/home/(home)/chromium-400x300/home.png');

  expect(await run('black')).toMatchObject({code: 2, result: 'no-baseline'});
  expect(await run('black', {updateBaselines: true})).toMatchObject({code: 2, result: 'candidate'});
  expect(shop.list('reports/baselines')).toEqual([]);
  expect((await shop.run(['approve', 'home'])).code).toBe(0);
  const approved = fs.readFileSync(baseline);

  const elsewhere = await run('black', {origin: site.otherOrigin});
  expect(elsewhere).toMatchObject({code: 0, result: 'matched', baselineHost: elsewhere.actualHost});

  const changed = await run('navy');
  expect(changed).toMatchObject({code: 1, result: 'changed'});
  for (const image of [changed.baseline, changed.actual, changed.diff]) {
    expect(fs.existsSync(changed.inRun(image))).toBe(true);
  }

  const candidate = await run('navy', {updateBaselines: true});
  expect(fs.readFileSync(baseline)).toEqual(approved);
  fs.copySync(candidate.inRun({path: 'candidates'}), shop.path('reports/baselines'));
  expect(await run('navy')).toMatchObject({code: 0, result: 'matched'});
}, 180_000);
