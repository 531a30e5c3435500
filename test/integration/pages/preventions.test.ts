import {expect, test} from 'vitest';
import {rejectedJob} from '../../../src/intake/rejected-job.js';
import {useScanner} from '../../support/scan.js';
import {series} from '../../support/series.js';
import {page, useSite} from '../../support/site.js';

const site = useSite({'/': page('')});
const scan = useScanner();
const tests = (...engines) => engines.map(which => ({type: 'test', which}));
const navigation = {failFast4xx: true};

test.each([
  ['names', {acts: tests('axe', 'ibm')}],
  ['implies', {engines: ['axe', 'ibm']}],
])('a page that is not reached prevents each engine that the job %s', async (_, job) => {
  const {jobData, catalog} = await scan({url: site.url('/gone'), navigation, ...job});
  const reason = expect.stringContaining('status404');
  expect([jobData.preventions, catalog]).toEqual([{axe: reason, ibm: reason}, {}]);
});

test('an abort half-way prevents only the tests that had yet to run', async () => {
  const acts = [
    ...tests('axe'),
    {type: 'launch', target: {url: site.url('/gone')}},
    ...tests('ibm'),
  ];
  const {jobData} = await scan(
    {url: site.url('/'), navigation, acts},
    {env: {ABORT_ASSERTIVELY: 'true'}},
  );
  expect([jobData.aborted, Object.keys(jobData.preventions)]).toEqual([true, ['ibm']]);
});

test('a site with no page prevents its engines', async () => {
  const ending = {doubts: ['The sitemap is gone.']};
  const {jobData, catalog} = await series({engines: ['ibm']}).site({}, {ending});
  expect([jobData.preventions, catalog]).toEqual([{ibm: expect.stringContaining('sitemap')}, {}]);
});

test.each([
  [{acts: [...tests('wave', 'nonesuch', '__proto__'), null, 7]}, ['wave']],
  [{acts: 'none', engines: ['ibm', 3]}, ['ibm']],
  ['no job', ['axe', 'htmlcs', 'ibm', 'dropkerb']],
])('the rejected job %j prevents the known engines that it asks for', (job, engines) => {
  const {jobData, catalog} = rejectedJob(job, 'It is wrong.');
  expect(jobData.preventions).toEqual(Object.fromEntries(engines.map(id => [id, 'It is wrong.'])));
  expect(catalog).toEqual({});
});

test('an old report that is rejected brings no results along', () => {
  const acts = [{...tests('axe')[0], result: {standardResult: {instances: [{catalogIndex: '0'}]}}}];
  expect(rejectedJob({acts, catalog: {0: {}}}, 'No.').acts).toEqual(tests('axe'));
});
