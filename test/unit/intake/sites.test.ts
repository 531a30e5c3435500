import fc from 'fast-check';
import {expect, test} from 'vitest';
import {moveJob} from '../../../src/intake/move-job.js';
import {tickAfter} from '../../../src/intake/schedule.js';
import {homeUrl, movedUrl} from '../../../src/model/job/moved.js';
import {isSiteJob, namedPages} from '../../../src/model/job/pages.js';
import {faultsOf, normalForm, url, warningsOf} from '../../support/job-reading.js';

const [a, b] = [`${url}a`, `${url}b`];
const login = {acts: [{type: 'button', which: 'Go'}], verify: '#me'};

test.each([
  [{urls: [a, b, a]}, a, [a, b]],
  [{url, urls: [a]}, url, [url, a]],
  [{sitemap: `${url}maps/all.xml`}, url, []],
  [{url: a, sitemap: `${url}all.xml`}, a, [a]],
  [{url, CRAWL: 'true'}, url, [url]],
])('%j has a target and pages, also when read again', async (written, target, pages) => {
  const job = await normalForm(await normalForm(written));
  expect([isSiteJob(job), job.target.url, namedPages(job)]).toEqual([true, target, pages]);
});

test('a crawl that is switched off is none', async () => {
  expect(isSiteJob(await normalForm({url, crawl: false}))).toBe(false);
});

test('block takes hosts as people paste them', async () => {
  const block = [
    'https://Ads.example.org:8443/x?y',
    '*.b.org',
    ' .c.org. ',
    '*://*.d.org/*',
    'ü.de',
  ];
  const hosts = ['ads.example.org', 'b.org', 'c.org', 'd.org', 'xn--tda.de'];
  expect((await normalForm({url, block})).block).toEqual(hosts);
});

test('auth keeps its names and values as they are', async () => {
  const [headers, cookie] = [
    {URL: ' True ', 'x-Key': '__KEY__'},
    {name: 'PATH', value: '0'},
  ];
  const written = {Headers: headers, cookies: [{NAME: 'PATH', Value: '0'}]};
  expect((await normalForm({url, AUTH: written})).auth).toEqual({headers, cookies: [cookie]});
});

test.each([
  [{urls: []}, 'urls cannot be an empty list'],
  [{urls: Array(50_001).fill(a)}, 'more than 50,000 pages'],
  [{urls: a}, 'square brackets'],
  [{crawl: {exlude: ['/x']}}, 'Did you mean "exclude"?'],
  [{crawl: {maxPages: 50_001}}, 'crawl.maxPages'],
  [{crawl: 'yes'}, 'true or false'],
  [{block: ['a.org b.org']}, 'block[0] is not a host'],
  [{block: ['ads.*.org']}, 'block[0] is not a host'],
  [{login: {acts: login.acts}}, 'login.verify is missing'],
  [{login: {...login, acts: [{type: 'checkbox'}]}}, 'login.acts[0] does not say which'],
  [
    {login: {...login, acts: [{type: 'test', which: 'axe'}]}},
    'login.acts[0].type cannot be "test" in',
  ],
  [{login: {...login, password: 'hunter2'}}, 'login.password is not a known setting'],
  [{auth: {token: 'hunter2'}}, 'auth.token is not a known setting'],
  [{auth: {basic: 'me:hunter2'}}, 'auth.basic cannot be'],
  [{auth: {basic: {username: 'me:hunter2', password: ''}}}, 'has a colon'],
  [{auth: {headers: {'Authorization: hunter2': 'x'}}}, 'no header can have'],
  [{auth: {headers: {'Authorization: hunter2': null}}}, 'auth.headers[…]'],
  [{auth: {headers: {A: 'hunter2\r\nB: c'}}}, 'auth.headers.A cannot be sent'],
  [{auth: {cookies: [{name: 'id=hunter2', value: ''}]}}, 'cannot name a cookie'],
  [{auth: {cookies: [{name: 'id', value: 'hunter2; Secure'}]}}, 'cannot be sent in a cookie'],
  [{auth: {storageState: 'hunter2.json'}}, 'cannot be a path'],
  [{atuh: {basic: 'hunter2'}}, 'looks like auth,'],
  [{authorization: 'hunter2'}, 'looks like auth,'],
  [{headers: {A: 'hunter2'}}, 'looks like auth.headers'],
  [{target: {auth: {basic: 'hunter2'}}}, 'target.auth looks like auth'],
  [{logon: login}, 'looks like login'],
  [{site_map: a}, 'looks like sitemap'],
  [{crawel: true}, 'looks like crawl'],
  [{urs: [a, b]}, 'looks like urls'],
  [{extends: 'base.json'}, 'only in a job file'],
  [{schedule: 'nightly'}, 'not a cron expression'],
  [{schedule: '2030-01-01T02:00'}, 'not a cron expression'],
  [{schedule: '0 0 30 2 *'}, 'never comes'],
  [{schedule: '@daily', timeZone: 'Europe/Atlantis'}, 'not a time zone'],
])('refusal %# says why, and quotes no credential', async (properties, fault) => {
  const faults = await faultsOf(properties);
  expect(faults).toEqual([expect.stringContaining(fault)]);
  expect(`${faults}${await warningsOf(properties)}`).not.toContain('hunter2');
});

test('notes that merely resemble those properties are copied', async () => {
  expect(await faultsOf({author: 'x', logic: 'any', path: '/x', uri: a})).toEqual([]);
});

test('a scheduled job that would never compare its images gets a warning', async () => {
  const warnings = await warningsOf({schedule: '@daily', visual: {updateBaselines: true}});
  expect(warnings).toEqual([expect.stringContaining('scheduled job')]);
});

test.each(['Europe/Berlin', 'America/New_York', 'Australia/Lord_Howe', 'America/Santiago'])(
  'a nightly schedule ticks once a day through the clock changes of %s',
  timeZone => {
    const day = new Intl.DateTimeFormat('en', {timeZone});
    for (const schedule of ['30 0 * * *', '30 1 * * *', '15 2 * * *']) {
      for (const month of ['03-10', '08-31', '10-20']) {
        const days = [];
        for (let served = Date.parse(`2027-${month}`); days.length < 36; ) {
          const tick = tickAfter({schedule, timeZone}, served);
          days.push(tick);
          // Served late, so that the next is sought from within a repeated hour.
          served = tick + 45 * 60_000;
        }
        expect(new Set(days.map(tick => day.format(tick))).size).toBe(36);
        expect(Math.round((days[35] - days[0]) / 86_400_000)).toBe(35);
      }
    }
  },
);

test('a moved job has every address of its origin moved, and no other', async () => {
  const other = 'https://example.org.test/';
  const jobAt = (site: string, root: string, origin: string, domain: string) => ({
    url: `${site}a?x=1`,
    urls: [`${site}b`, other],
    sitemap: `${site}map.xml`,
    crawl: {exclude: [`${root}old/*`, '*.pdf']},
    login: {url: other, verify: 'b', acts: [{type: 'wait', what: 'url', which: `${site}**`}]},
    auth: {storageState: {origins: [{origin}], cookies: [{name: 'a', value: 'b', domain}]}},
    waivers: [`${site}*`, `${root}a`, '*/c'].map(glob => ({rule: 'r', reason: 'r', url: glob})),
    acts: [
      {type: 'launch', target: {url: site}},
      {type: 'url', which: `${site}c#d`},
      {type: 'text', what: url},
      {type: 'test', which: 'axe', launch: {target: {url: `${site}e`}}},
    ],
    creationTimeStamp: '270101T0000',
    executionTimeStamp: '270101T0000',
  });
  const job = await normalForm(jobAt(url, '/', 'https://example.org', '.example.org'));
  const base = 'http://localhost:3000/pr/7/';
  const {moved: _, ...moved} = moveJob(job, new URL(base));
  const expected = jobAt(base, '/pr/7/', 'http://localhost:3000', 'localhost');
  expect(moved).toEqual(await normalForm(expected));
  expect(job.target.url).toBe(`${url}a?x=1`);
});

test('a moved address leads back to its home', () => {
  const job = {moved: {from: 'https://example.org', to: 'http://localhost:3000/pr'}};
  const leadsBack = fc.property(fc.webPath(), path => {
    const there = movedUrl(job, `https://EXAMPLE.org:443${path}`);
    expect([there, homeUrl(job, there)]).toEqual([job.moved.to + path, job.moved.from + path]);
  });
  fc.assert(leadsBack, {seed: 1});
  expect(homeUrl(job, 'http://localhost:3000/prices')).toBe('http://localhost:3000/prices');
});
