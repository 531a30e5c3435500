import {expect, test} from 'vitest';
import {scanJobs} from '../../../src/cli/scan-jobs.js';

const [a, b, sitemap] = ['a', 'b', 'map.xml'].map(path => `https://example.org/${path}`);
const jobsOf = async (urls, flags) => (await scanJobs(urls, flags)).map(({payload}) => payload.job);

test('several URLs are several jobs, unless they are asked for as one', async () => {
  expect(await jobsOf([a, b], {maxPages: 5})).toMatchObject([
    {id: 'example.org_a-site', crawl: {maxPages: 5}},
    {id: 'example.org_b-site', crawl: {maxPages: 5}},
  ]);
  expect(await jobsOf([a, b], {oneJob: true})).toMatchObject([{urls: [a, b]}]);
});

test('bounds on a sitemap follow no links without --crawl', async () => {
  const [bounded] = await jobsOf([], {sitemap, exclude: ['/x']});
  const [crawled] = await jobsOf([], {sitemap, exclude: ['/x'], crawl: true});
  expect([bounded.crawl, crawled.crawl]).toEqual([
    {maxDepth: 0, exclude: ['/x']},
    {exclude: ['/x']},
  ]);
});

test("faults are told in the flags' terms", async () => {
  await expect(jobsOf([], {})).rejects.toThrow('Name a page');
  await expect(jobsOf([a], {maxPages: 50_001})).rejects.toThrow('--max-pages');
});
