import {existsSync} from 'node:fs';
import {expect, test} from 'vitest';
import {workshop} from '../../support/workshop.js';

test('the demo goes through the baseline cycle, also a second time', {
  timeout: 400_000,
}, async () => {
  const shop = workshop();
  for (const round of [1, 2]) {
    const {code, stdout, stderr} = await shop.run(['demo']);
    expect({code, stderr}).toEqual({code: 0, stderr: ''});
    expect(stdout).toContain('Open reports/index.html');
    expect(shop.runs('demo-visual')).toHaveLength(3 * round);
  }
  const {jobs} = shop.json('reports/demo-manifest.json');
  const paths = jobs.flatMap(({outputs}) => Object.values(outputs));
  expect(paths.filter(path => !existsSync(shop.path('reports', path)))).toEqual([]);
  const statuses = jobs
    .slice(-3)
    .map(({outputs}) => shop.json(`reports/${outputs['report.json']}`).quality.visual.status);
  expect(statuses).toEqual(['review-required', 'passed', 'failed']);
});
