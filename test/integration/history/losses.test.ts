import {readFileSync, writeFileSync} from 'node:fs';
import {describe, expect, it} from 'vitest';
import {renderIndex} from '../../../src/reporters/html/index-page.js';
import {summarise, verdictLabel} from '../../../src/reporters/summary.js';
import {pack, parseHistory, toHistoryFile, unpack} from '../../../src/store/history-file.js';
import {gatedSite} from '../../support/gated-site.js';
import {page} from '../../support/page-model.js';
import {warnOnly} from '../../support/scan.js';
import {axeOn, changes, faulty, series, unreached} from '../../support/series.js';
import {workshop} from '../../support/workshop.js';

/** A page with so many paragraphs, and a faulty image of each name. */
function showing(paragraphs: number, ...names: string[]) {
  const root = page(...names.map(name => faulty('img', {src: `/${name}.png`})));
  const text = '\n- paragraph: A sentence that is about as long as most are.'.repeat(paragraphs);
  return {acts: [axeOn(root)], pages: [root], snapshots: [`- heading "Shop"${text}`]};
}
const pagesOf = (count: number, from = 0) =>
  Object.fromEntries(
    Array.from({length: count}, (_, at) => [at ? `/${from + at}` : '/', showing(9, `${at}`)]),
  );
const skipping = (reason: string, from: number, to: number) => ({
  skipped: Array.from({length: to - from + 1}, (_, at) => ({
    url: `https://shop.test/${from + at}`,
    reason,
  })),
});
const indexOf = (...reports) => {
  const earlier = reports.map(summarise);
  const overview = {newest: earlier.pop(), earlier};
  return renderIndex({writtenAt: '2027-04-01T00:00:00Z', series: [overview], rejected: []});
};

/** Takes out of a run's history what version 0.2 did not write. */
function asVersion02(shop, {run}) {
  const path = shop.path(run.folder, 'history.ndjson');
  const [{profile, reach, pages, ...rest}] = parseHistory(readFileSync(path));
  const bare = [...pages].map(([key, packed]) => [
    key,
    pack({...unpack(packed), sizes: undefined}),
  ]);
  writeFileSync(path, toHistoryFile([{...rest, pages: new Map(bare)}]));
}

describe('a page that has lost most of its content', () => {
  it('is inconclusive until it is back, and nothing on it is fixed or new then', async () => {
    const shop = series();
    await shop.page(showing(20, 'a'));
    for (const _night of [1, 2]) {
      const report = await shop.page(showing(1, 'cone'));
      expect([report.verdict, report.history.fixed]).toEqual(['inconclusive', []]);
      expect(report.verdictReasons[0].message).toMatch(/lost most of its content.*approve shop/);
    }
    await shop.page(unreached);
    expect((await shop.page(showing(1, 'cone'))).verdict).toBe('inconclusive');
    const back = await shop.page(showing(20, 'a'));
    expect([back.verdict, changes(back)]).toEqual(['failed', [0, 0, 0]]);
  });

  it('is accepted by approving any of its runs, but a further loss is not', async () => {
    const shop = series();
    await shop.page(showing(200, 'a'));
    const first = await shop.page(showing(20));
    await shop.page(showing(20));
    await shop.approve(undefined, first.run.id);
    const accepted = await shop.page(showing(20));
    expect([accepted.verdict, changes(accepted)]).toEqual(['passed', [0, 1, 0]]);
    expect((await shop.page(showing(1))).verdict).toBe('inconclusive');
  });

  it('is not excused by an approval from before it was last whole', async () => {
    const shop = series();
    await shop.page(showing(20));
    await shop.page(showing(1));
    await shop.approve();
    await shop.page(showing(20));
    expect((await shop.page(showing(1))).verdict).toBe('inconclusive');
  });

  it('is not one that shrinks night by night, or whose job has other steps', async () => {
    const shop = series();
    for (const size of [60, 30, 14])
      expect((await shop.page(showing(size))).verdict).toBe('passed');
    const job = {block: ['feed.example']};
    expect((await shop.page(showing(1), {job})).verdict).toBe('passed');
  });

  it('is tested as it is with anyPage', async () => {
    const shop = series();
    await shop.page(showing(20));
    expect((await shop.page({...showing(1), observed: {anyPage: true}})).verdict).toBe('passed');
  });

  it('is known from a run of version 0.2', async () => {
    const shop = series();
    await shop.page(showing(20));
    asVersion02(shop, await shop.page(unreached));
    expect((await shop.page(showing(1))).verdict).toBe('inconclusive');
  });
});

describe('a site that has lost pages', () => {
  const crawl = {crawl: true};

  it('is inconclusive while they are most, and nothing is fixed meanwhile', async () => {
    const shop = series(crawl);
    const whole = await shop.site(pagesOf(8));
    for (const _night of [1, 2]) {
      const ending = skipping('robots', 1, 5);
      const report = await shop.site({'/': showing(9), '/6': showing(9, '6')}, {ending});
      expect([report.verdict, report.history.fixed]).toEqual(['inconclusive', []]);
      expect(report.verdictReasons[0].message).toMatch(
        /6 of the 8 pages.*5 barred by robots.txt; 1 red/,
      );
      expect(indexOf(whole, report)).not.toContain('fewer');
    }
    const back = await shop.site(pagesOf(8));
    expect([back.verdict, changes(back)]).toEqual(['failed', [0, 0, 0]]);
  });

  it('is accepted by an approval, which approves no finding', async () => {
    const shop = series({...crawl, execution: {quality: {a11y: {baseline: true}}}});
    await shop.site(pagesOf(8));
    await shop.site(pagesOf(2));
    expect(await shop.approve()).toMatchObject([{name: 'losses'}]);
    const {verdict, history} = await shop.site(pagesOf(2));
    expect([verdict, history.lostPages]).toEqual(['failed', undefined]);
  });

  it('fails nothing and fixes nothing where one page stands in for most', async () => {
    const shop = series(crawl);
    await shop.site(pagesOf(4));
    const standIns = Object.fromEntries(
      Object.keys(pagesOf(4)).map(path => [path, showing(9, 'cone')]),
    );
    const ending = {doubts: ['They show one page.'], isMostlyUnreal: true};
    const {verdict, history} = await shop.site(standIns, {ending});
    expect([verdict, history.fixed]).toEqual(['inconclusive', []]);
    expect(changes(await shop.site(pagesOf(4)))[0]).toBe(0);
  });

  it('warns of a few, on the index too', async () => {
    const shop = series(crawl);
    const whole = await shop.site(pagesOf(8));
    const clean = Object.fromEntries(Object.keys(pagesOf(6)).map(path => [path, showing(9)]));
    const report = await shop.site(clean);
    expect(verdictLabel(summarise(report))).toBe('passed with warnings (2 pages lost; 6 fixed)');
    expect(indexOf(whole, report)).toContain('2 pages lost');
    expect(indexOf(whole, report)).not.toContain('fewer');
  });

  it.each([
    ['a lower maxPages', {crawl: {maxPages: 2}}, {}],
    [
      'an exclude that hides the way to the rest',
      {crawl: {exclude: ['/2']}},
      skipping('excluded', 2, 2),
    ],
    ['fewer urls', {urls: ['https://shop.test/1']}, {}],
    ['no crawl', {crawl: undefined, urls: ['https://shop.test/1', 'https://shop.test/']}, {}],
  ])('is not one whose job has %s', async (_, job, ending) => {
    const urls = Object.keys(pagesOf(8)).map(path => `https://shop.test${path}`);
    const shop = series({...crawl, ...warnOnly, ...('urls' in job && {urls})});
    const whole = await shop.site(pagesOf(8));
    const report = await shop.site(pagesOf(2), {job, ending});
    expect([report.verdict, report.history.lostPages]).toEqual(['passed', undefined]);
    expect(indexOf(whole, report)).toContain('on 6 pages fewer');
  });

  it.each([
    ['a higher maxPages', {crawl: {maxPages: 500}}, {}],
    ['a lower one that it does not reach', {crawl: {maxPages: 6}}, {}],
    [
      'an exclude beside dead links',
      {crawl: {exclude: ['/7']}},
      {skipped: [...skipping('excluded', 7, 7).skipped, ...skipping('dead-link', 2, 6).skipped]},
    ],
  ])('is not excused by %s', async (_, job, ending) => {
    const shop = series(crawl);
    await shop.site(pagesOf(8));
    expect((await shop.site(pagesOf(2), {job, ending})).verdict).toBe('inconclusive');
  });

  it('is not one whose pages have given way to as many others', async () => {
    const shop = series(crawl);
    await shop.site(pagesOf(8));
    expect((await shop.site(pagesOf(8, 100))).history.lostPages).toBeUndefined();
  });

  it('is known from a run of version 0.2', async () => {
    const shop = series(crawl);
    asVersion02(shop, await shop.site(pagesOf(8)));
    expect((await shop.site(pagesOf(1))).history.lostPages).toMatchObject({count: 7, isMost: true});
  });
});

it('a real page that is emptied behind its menu waits for approve.json', async () => {
  const [shop, site] = [workshop(), await gatedSite()];
  const night = async (content: string) => {
    site.content = `${content}</main><nav>${'<a href="/">A place to go</a> '.repeat(60)}</nav>`;
    shop.drop('a.json', site.job('/'));
    return (await shop.run(['watch', '--drain'])).code;
  };
  expect(await night('<p>Words that were here last night.</p>'.repeat(12))).toBe(0);
  expect(await night('')).toBe(2);
  shop.drop('approve.json', shop.read(`reports/runs/a/${shop.runs('a').at(-1)}/approve.json`));
  expect((await shop.run(['watch', '--drain'])).stdout).toContain('Approved losses');
  expect(await night('')).toBe(0);
});
