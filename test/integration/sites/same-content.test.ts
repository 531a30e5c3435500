import {expect, test} from 'vitest';
import {useCrawling} from '../../support/crawling.js';
import {page} from '../../support/site.js';
import {linking, quickly} from '../../support/sites.js';

const {serve} = useCrawling();

test('a crawl in which most addresses show one notice is inconclusive', async () => {
  const paths = ['/katlad', '/tassid', '/kannud'];
  const notice = page('<p>Oleme varsti tagasi, aitäh kannatuse eest.</p>', {title: 'Pood'});
  const site = await serve({
    '/': linking(paths),
    ...Object.fromEntries(paths.map(path => [path, notice])),
  });
  const {report} = await site.run({url: site.url('/'), crawl: true, ...quickly});
  expect(report.verdict).toBe('inconclusive');
  expect(report.verdictReasons[0].message).toMatch(/^3 addresses.*one and the same page/);
  expect(site.requests.filter(({url}) => url.includes('no-such-page'))).toHaveLength(1);
});

test('with anyPage, a named 404 is tested and a link to one is still dead', async () => {
  const site = await serve({
    '/lost': (_request, response) => response.writeHead(404).end(linking(['/gone'])),
  });
  const {report} = await site.run({url: site.url('/lost'), crawl: true, anyPage: true, ...quickly});
  expect(report.pages.map(({verdict}) => verdict)).toEqual(['passed']);
  expect(report.skipped).toMatchObject([{url: site.url('/gone'), reason: 'dead-link'}]);
});
