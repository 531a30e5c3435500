import {appendFileSync, cpSync, renameSync, rmSync} from 'node:fs';
import {expect, test} from 'vitest';
import {breachesIn} from '../../../scripts/chaos/checks.mjs';
import {gatedSite} from '../../support/gated-site.js';
import {warnOnly} from '../../support/scan.js';
import {workshop} from '../../support/workshop.js';

test("the chaos script's checks notice each kind of damage", async () => {
  const [shop, site] = [workshop(), await gatedSite()];
  const text = JSON.stringify(site.job('/faulty', warnOnly));
  shop.drop('a.json', text);
  await shop.run(['watch', '--drain']);
  const run = `reports/runs/a/${shop.runs('a')[0]}`;
  const breachesAfter = (damage: (path: (name: string) => string) => void) => {
    const copy = workshop();
    cpSync(shop.dir, copy.dir, {recursive: true});
    damage(copy.path);
    return breachesIn(copy.dir, new Map([['a', text]])).join();
  };

  expect(breachesAfter(() => {})).toBe('');
  expect(breachesIn(shop.dir, new Map([['a', text]]), new Map([['a', 2]]))).toEqual([
    'a wrote 2 times',
  ]);
  for (const [breach, damage] of Object.entries({
    'is in failed': path => renameSync(path('jobs/done/a.json'), path('jobs/failed/a.json')),
    'as it was dropped': path => appendFileSync(path('jobs/done/a.json'), ' '),
    'has 2 runs': path => cpSync(path(run), path(`${run}0`), {recursive: true}),
    'lacks report.html': path => rmSync(path(`${run}/report.html`)),
    'cut short': path => appendFileSync(path(`${run}/report.json`), '{'),
    'another report in raw': path => rmSync(path('reports/raw/a.json')),
    'not in the index': path => rmSync(path('reports/index.html')),
  })) {
    expect(breachesAfter(damage)).toContain(breach);
  }
});
