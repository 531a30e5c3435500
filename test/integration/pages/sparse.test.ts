import {expect, test} from 'vitest';
import {useScanner, warnOnly} from '../../support/scan.js';
import {page, useSite} from '../../support/site.js';

const refreshing = content =>
  page('<p>Moving</p>', {head: `<meta http-equiv="refresh" content="${content}">`});
const site = useSite({
  '/empty': '<!doctype html><html><title>Empty</title></html>',
  '/shadow':
    '<!doctype html><title>Shadow</title><p><template shadowrootmode="open">Words</template>',
  '/timed': refreshing('1; url=/new'),
  '/instant': refreshing("0; URL='/new'"),
  '/astray': refreshing('0; url=/dead'),
  '/dead': request => request.socket.destroy(),
  '/new': page('<p>Arrived</p>'),
});
const scan = useScanner();
const run = (path, more = {}) => scan({url: site.url(path), engines: ['axe'], ...more});
const defectsOf = report => report.findings.map(({defect}) => defect);

test('a blank page is tested, and is still no pass', async () => {
  const report = await run('/empty');
  expect(defectsOf(report)).toContain('page-language');
  expect(report.verdict).toBe('inconclusive');
  expect(report.verdictReasons[0].message).toContain('is blank');
});

test('text at the top of a shadow tree is content', async () => {
  expect((await run('/shadow', warnOnly)).verdict).toBe('passed');
});

test('a timed refresh is judged on its own page', async () => {
  const report = await run('/timed', {engines: ['ibm', 'htmlcs', 'axe']});
  expect(report.checkpoints[0].url).toBe(site.url('/timed'));
  expect(defectsOf(report)).toContain('page-refresh');
});

test('a flow can wait for a timed refresh', async () => {
  const report = await run('/timed', {
    acts: [{type: 'wait', what: 'url', which: site.url('/new')}],
    ...warnOnly,
  });
  expect(report.verdict).toBe('passed');
  expect(report.checkpoints.at(-1).url).toBe(site.url('/new'));
});

test('a refresh without delay is followed', async () => {
  const report = await run('/instant');
  expect([report.verdict, report.checkpoints[0].url]).toEqual(['passed', site.url('/new')]);
});

test('a page that forwards to nowhere is tested, and is no pass', async () => {
  const report = await run('/astray');
  expect(report.acts.at(-1).data.prevented).toBeFalsy();
  expect(report.verdict).toBe('inconclusive');
  expect(report.verdictReasons[0].message).toContain('could not be reached');
});
