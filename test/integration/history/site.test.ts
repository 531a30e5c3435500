import {expect, it} from 'vitest';
import {tested} from '../../support/observations.js';
import {parseCsv, parseJunit, parseSarif} from '../../support/output-parsers.js';
import {el, page} from '../../support/page-model.js';
import {outputsOf} from '../../support/sample-report.js';
import {changes, faulty, series, sitePage, unreached} from '../../support/series.js';

const image = name => faulty('img', {src: `/${name}.png`});
const failing = (more = {}) => ({execution: {quality: {a11y: {mode: 'fail', ...more}}}});

it('makes one finding of a fault in a shared component', async () => {
  const framed = (name, up) =>
    el(
      'html',
      {},
      el(
        'body',
        {id: name},
        el(
          'div',
          {class: 'site-header'},
          faulty('img', {src: `${up}logo.png`}),
          faulty('input', {id: `q-${name.length}f3`}),
          faulty('a', {href: `${name}-next.html`}, 'Next', 'color-contrast'),
        ),
        el('main', {}, el('h1', {}, name), faulty('button', {class: 'share'})),
      ),
    );
  const report = await series().site({'/': framed('home', ''), '/a/about': framed('about', '../')});
  expect(report.findings.map(({pages}) => pages)).toEqual(Array(4).fill([0, 1]));
  expect(report.quality.a11y.measurements.total).toBe(4);
  expect(report.findings.map(({example}) => example.startTag)).toContainEqual(
    expect.stringContaining('logo.png'),
  );
});

it.each([
  ['images', number => image(`photo-10000${number}`)],
  ['texts', number => faulty('p', {}, `Item ${number}`)],
  ['fields', number => faulty('input', {name: `field${number}`})],
  ['bare fields', () => faulty('input')],
])("keeps two pages' own %s apart, behind what they share", async (_, make) => {
  const {findings} = await series().site({'/?n=1': sitePage(make(1)), '/?n=2': sitePage(make(2))});
  expect(findings.map(({pages}) => pages.length)).toEqual([2, 1, 1]);
});

it('lists every failure, and of the countless lesser findings all that are shared', async () => {
  const many = rule => Array.from({length: 510}, (_, at) => faulty('p', {}, `${rule} ${at}`, rule));
  const last = () => faulty('p', {}, 'Last', 'region');
  const {findings, quality, jobData} = await series().site({
    '/a': page(...many('region'), ...many('color-contrast'), last()),
    '/b': page(last()),
  });
  expect(quality.a11y.measurements).toMatchObject({total: 510, beyondLevel: 511});
  expect([findings.length, findings[510].pages]).toEqual([1011, [0, 1]]);
  expect(jobData.warnings).toEqual([expect.stringContaining('10 more findings')]);
});

it('lets the worst page decide, with thresholds for each page', async () => {
  const pages = {'/a': sitePage(image('a')), '/b': sitePage(image('b'))};
  const within = await series(failing({maxSerious: 2})).site(pages);
  expect([within.verdict, within.verdictReasons]).toEqual(['passed', []]);
  const doubtful = await series(failing({maxSerious: 2})).site({...pages, '/c': unreached});
  expect([doubtful.verdict, doubtful.quality.a11y.status]).toEqual(['inconclusive', 'unavailable']);
  expect(doubtful.verdictReasons[0].message).toBe('https://shop.test/c: HTTP 503');
  const over = await series(failing({maxSerious: 1})).site({
    '/': sitePage(),
    ...pages,
    '/c': unreached,
  });
  expect(over.verdict).toBe('failed');
  expect(over.quality.a11y.reason).toContain('Over the limit on 2 of 4 pages');
});

const cap = setByJob => ({caps: [{name: 'maxPages', message: 'Stopped at 1 page.', setByJob}]});
const deadLink = {skipped: [{url: 'https://shop.test/old', reason: 'dead-link'}]};

it.each([
  ['passed', {'/': page()}, deadLink],
  ['passed', {'/': page()}, cap(true)],
  ['inconclusive', {'/': page()}, cap(false)],
  ['inconclusive', {'/': page()}, {doubts: ['A sitemap could not be read.']}],
  ['inconclusive', {}, deadLink],
])('is %s by how the crawl ended (%#)', async (verdict, pages, ending) => {
  const report = await series().site(pages, {ending});
  expect(report.verdict).toBe(verdict);
  expect(report.quality.a11y.status).toBe(verdict === 'passed' ? 'passed' : 'unavailable');
});

it('reports the worst vitals', async () => {
  const measured = (lcpMs, cls) => ({
    acts: [tested('axe')],
    evidence: {vitals: {figures: {lcpMs, cls}, evidence: {url: String(lcpMs)}}},
  });
  const shop = series({execution: {quality: {vitals: {mode: 'fail'}}}});
  const {verdict, quality} = await shop.site({'/a': measured(3000, 0), '/b': measured(90, 0.05)});
  expect([verdict, quality.vitals.measurements]).toEqual(['failed', {lcpMs: 3000, cls: 0.05}]);
});

it('waives by the id that the report shows, and calls unused only what no page used', async () => {
  const pages = {'/a': sitePage(), '/b': sitePage(faulty('input')), '/c': unreached};
  const {findings} = await series().site(pages);
  const waivers = [...findings.map(({id}) => ({finding: id})), {rule: 'list'}];
  const report = await series({waivers: waivers.map(one => ({...one, reason: 'Known'}))}).site(
    pages,
  );
  expect(report.quality.a11y.measurements).toMatchObject({total: 0, waived: 2});
  expect(report.idleWaivers).toEqual({expired: [], unused: [2]});
});

it('follows pages that come, go and cannot be reached', async () => {
  const shop = series();
  const all = () => ({'/?n=1': sitePage(image('a')), '/?n=2': sitePage(image('b'))});
  await shop.site(all());
  expect(changes(await shop.site({...all(), '/new': sitePage()}))).toEqual([0, 0, 0]);
  expect(changes(await shop.site({'/?n=1': unreached, '/new': sitePage()}))).toEqual([0, 0, 2]);
  expect(changes(await shop.site(all(), {origin: 'http://localhost:81'}))).toEqual([0, 0, 0]);
  const moved = await shop.site({...all(), '/?n=2': sitePage(image('a'))});
  expect(changes(moved)).toEqual([1, 1, 0]);
  expect(moved.findings[1]).toMatchObject({state: 'new', pages: [0, 1], newOn: [1]});
});

it('tells of pages and changes in each output', async () => {
  const shop = series(failing());
  await shop.site({'/a': sitePage(image('a')), '/b': sitePage(), '/c': page()});
  const report = await shop.site(
    {'/a': sitePage(), '/b': sitePage(faulty('input')), '/c': page()},
    {ending: deadLink},
  );
  const outputs = outputsOf(report);
  expect(JSON.parse(outputs['agent.json'])).toMatchObject({
    history: {counts: {new: 1, fixed: 1, notRetested: 0}, previous: {verdict: 'failed'}},
    site: {pages: 3, verdicts: {failed: 2, passed: 1}, skipped: {'dead-link': 1}},
    findings: [
      {state: 'new', selector: 'input'},
      {state: 'persisting', pageCount: 2},
    ],
  });
  expect(parseSarif(outputs['report.sarif']).results).toMatchObject([
    {baselineState: 'unchanged', relatedLocations: [{message: {text: 'https://shop.test/b'}}]},
    {baselineState: 'new'},
  ]);
  const rows = parseCsv(outputs['findings.csv']).map(row => `${row.state} ${row.pageCount}`);
  expect(rows).toEqual(['persisting 2', 'new 1', 'fixed 1']);
  const results = parseJunit(outputs['junit.xml']).cases.map(({result}) => result);
  expect(results.slice(-3)).toEqual(['failure', 'failure', 'pass']);
});
