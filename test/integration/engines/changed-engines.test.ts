import {expect, test, vi} from 'vitest';
import {testsOf, useScanner} from '../../support/scan.js';
import {useSite} from '../../support/site.js';

/** The names that the next versions of the engines have changed, by a part of their files' paths. */
const renamed = vi.hoisted(() => ({
  'axe.min.js': 'getComputedStylePropertyValue',
  'HTMLCS.js': 'isAccessibilityHidden',
  'ace.js': 'text_spacing_valid',
  'qw-page': 'processIframes',
}));
vi.mock('node:fs', async importOriginal => {
  const fs = await importOriginal();
  function readFileSync(path, options) {
    const content = fs.readFileSync(path, options);
    const [, name] = Object.entries(renamed).find(([part]) => String(path).includes(part)) ?? [];
    if (name) return content.replaceAll(name, `${name}2`);
    if (!String(path).endsWith('aslint.bundle.js')) return content;
    return content.replace(
      /class MissingAltAttribute .*?validate\(.*?\{/s,
      '$& throw new Error("Broken");',
    );
  }
  return {...fs, readFileSync};
});

const site = useSite();
const scan = useScanner();

test('an engine that lacks the target of a patch is prevented, and the error names it', async () => {
  const engines = ['axe', 'htmlcs', 'ibm', 'qualWeb'];
  const report = await scan({
    url: site.url('/engines/faults.html'),
    acts: engines.map(which => ({type: 'test', which})),
  });
  expect(testsOf(report).map(({data}) => data)).toMatchObject(
    Object.values(renamed).map(name => ({
      prevented: true,
      error: expect.stringContaining(`dropkerb patches ${name}, which this version`),
    })),
  );
  expect(report.verdict).toBe('inconclusive');
});

test('a rule of ASLint that throws is on record, where ASLint would pass it', async () => {
  const acts = [{type: 'test', which: 'aslint', rules: ['missing_alt_attribute']}];
  const [{data}] = testsOf(await scan({url: site.url('/engines/faults.html'), acts}));
  expect(data.rulePreventions).toEqual({missing_alt_attribute: 'Error: Broken'});
});
