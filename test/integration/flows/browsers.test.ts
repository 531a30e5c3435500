import {expect, test} from 'vitest';
import {locateBrowser} from '../../../src/browser/locate.js';
import {citationsOf, settingsFrom, testsOf, useScanner} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const site = useSite({
  '/no-chrome': (request, response) =>
    response.writeHead(request.headers['user-agent'].includes('Chrome') ? 403 : 200).end(page('')),
});
const scan = useScanner();

test('Firefox walks and replays a flow, with the findings of Chromium', async () => {
  const acts = [
    {type: 'button', which: 'open'},
    {type: 'wait', what: 'body', which: 'panel'},
  ];
  const job = {url: site.url('/flows/shop.html'), acts, imageColor: 2};
  const firefox = await scan({...job, browserID: 'firefox', isolation: 'browser'});
  expect(firefox.run.versions.browser).toMatch(/^firefox \d+/);
  expect(testsOf(firefox).at(-1).data.replay.fidelity).toBe('exact');
  expect(firefox.images).toHaveLength(2);
  expect(citationsOf(firefox)).toEqual(citationsOf(await scan(job)));
});

test.each(['strict-csp', 'amd-loader'])('Firefox tests the page %s', async name => {
  const report = await scan({url: site.url(`/hostile/${name}.html`), browserID: 'firefox'});
  expect(report.findings[0].engines).toHaveLength(3);
});

test('a site that refuses one browser is tried in another that is installed', async () => {
  const report = await scan({url: site.url('/no-chrome'), engines: ['htmlcs']});
  expect(report.verdict).toBe('passed');
  expect(report.browserID).not.toBe('chromium');
});

test('a browser that is not installed prevents the act, with the command that installs it', async ({
  skip,
}) => {
  skip(
    (await locateBrowser('webkit', undefined, settingsFrom())) !== undefined,
    'WebKit is installed',
  );
  const url = site.url('/flows/shop.html');
  const command = expect.stringContaining('npx playwright install --with-deps webkit');
  const acts = [
    {type: 'test', which: 'htmlcs', launch: {browserID: 'webkit'}},
    {type: 'test', which: 'axe'},
  ];
  const mixed = await scan({url, acts});
  expect(mixed.jobData.preventions).toEqual({htmlcs: command});
  const whole = await scan({url, browserID: 'webkit', engines: ['axe']});
  expect(whole).toMatchObject({verdict: 'inconclusive', jobData: {preventions: {axe: command}}});
});

test('Firefox jobs that run at once each keep the focus', async () => {
  const links = Array.from({length: 3}, (_, n) => `<p><a href="#${n}">Part ${n}</a></p>`).join('');
  site.routes['/marked'] = page(`${links}<a href="#bare" style="outline: none">Bare</a>`, {
    head: '<style>:focus {outline: 2px solid}</style>',
  });
  const job = {
    url: site.url('/marked'),
    browserID: 'firefox',
    acts: [{type: 'test', which: 'testaro', rules: ['y', 'focInd']}],
  };
  for (const report of await Promise.all([scan(job), scan(job)]))
    expect(citationsOf(report)).toEqual(['0 testaro focInd failed /html/body/main[1]/a[1]']);
});
