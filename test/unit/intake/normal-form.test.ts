import {describe, expect, it} from 'vitest';
import {checkJob} from '../../../src/intake/read-job.js';
import {parseTimeStamp} from '../../../src/model/time.js';
import {normalForm, readText, url, warningsOf} from '../../support/job-reading.js';

const other = 'https://example.org/other';

describe('defaults', () => {
  it('spells out the shortest job', async () => {
    const {job, warnings} = await readText(`{"$schema": "x.json", "url": "${url}"}`, 'home.json');
    expect(warnings).toEqual([]);
    expect(job).toStrictEqual({
      id: 'home',
      strict: false,
      standard: 'only',
      browserID: 'chromium',
      device: {id: 'default'},
      target: {url},
      acts: [],
      creationTimeStamp: expect.any(String),
      executionTimeStamp: job?.creationTimeStamp,
      execution: {
        quality: {
          a11y: {mode: 'fail', level: 'AA', maxSerious: 0, maxTotal: 0},
          vitals: {mode: 'off', lcpMaxMs: 2500, clsMax: 0.1},
        },
      },
      visual: {mode: 'off', updateBaselines: false},
    });
    const age = Date.now() - Number(parseTimeStamp(job?.creationTimeStamp ?? ''));
    expect(age).toBeGreaterThanOrEqual(0);
    expect(age).toBeLessThan(180_000);
  });

  it.each(['a.b.json', 'a.b.JSON', 'a.b.json.txt', 'todo/a.b.json', 'C:\\todo\\a.b.json'])(
    'takes the id from %s',
    async name => expect((await readText(`{"url": "${url}"}`, name)).job?.id).toBe('a.b'),
  );

  it.each([
    [[{type: 'url', which: other}, {type: 'launch'}, {type: 'launch', target: {url}}]],
    [
      [
        {type: 'url', which: url},
        {type: 'test', which: 'axe', target: {url: other}},
      ],
    ],
    [[{type: 'test', which: 'axe', launch: {target: {url}}}]],
    [[{type: 'test', which: 'axe', target: {url}}]],
  ])('takes the target from %j', async acts => {
    expect((await normalForm({target: {what: 'Home'}, acts})).target).toEqual({url, what: 'Home'});
  });

  it('turns the visual check on for a visual act, unless the job says otherwise', async () => {
    const acts = [{type: 'visual', which: 'home'}];
    expect((await normalForm({url, acts, visual: {threshold: 0}})).visual.mode).toBe('fail');
    expect((await normalForm({url, acts, visual: {mode: 'warn'}})).visual.mode).toBe('warn');
  });

  it('runs an engine once, however often it is listed', async () => {
    expect((await normalForm({url, engines: ['axe', 'Axe']})).engines).toEqual(['axe']);
  });
});

describe('Testaro jobs', () => {
  const testaroJob = {
    id: '270314T0905-library',
    strict: true,
    standard: 'also',
    observe: false,
    device: {id: 'iPhone 8', windowOptions: {viewport: {width: 375, height: 667}, isMobile: true}},
    browserID: 'webkit',
    creationTimeStamp: '270314T0905',
    executionTimeStamp: '270315T0000',
    target: {url: 'file://a/b.html', what: 'Library'},
    sources: {script: 'ts99', Script: 'kept as it is'},
    acts: [
      {type: 'launch', shoot: {}},
      {type: 'presses', navKey: 'Tab', withItems: false, which: ['Go'], what: 'A'},
      {type: 'next', if: ['success', '=', true], jump: 0},
      {type: 'shoot', action: 'elsewhere', colorType: 0},
      {type: 'test', which: 'axe', detailLevel: 0, launch: {}, expect: [['a'], [1, 2]], own: [1]},
      {type: 'test', which: 'testaro', withItems: true, stopOnFail: true, args: {hover: [3]}},
    ],
  };

  it('keeps what it is given, and leaves the argument alone', async () => {
    const given = structuredClone(testaroJob);
    const {job, warnings} = await checkJob(given);
    expect(warnings).toEqual([]);
    expect(job).toMatchObject(testaroJob);
    expect(given).toStrictEqual(testaroJob);
    expect(job?.sources).not.toBe(given.sources);
  });

  it('reads a normal form as itself', async () => {
    const job = await normalForm(testaroJob);
    expect(await normalForm(job)).toStrictEqual(job);
  });

  it('takes a falsy value for an optional property as left out, but not 0 or false', async () => {
    const job = await normalForm({
      url,
      scannerId: '',
      navigation: null,
      stealth: false,
      imageColor: 0,
      jobData: {aborted: true},
      acts: [
        {type: 'button', which: '', selector: false, what: 0, index: 0},
        {type: 'test', which: 'ibm', rules: [], launch: null},
      ],
    });
    expect(job).toMatchObject({stealth: false, imageColor: 0});
    expect(['scannerId', 'navigation', 'jobData'].filter(key => key in job)).toEqual([]);
    expect(job.acts).toStrictEqual([
      {type: 'button', index: 0},
      {type: 'test', which: 'ibm', withItems: true},
    ]);
  });

  it('lets no __proto__ key become a prototype', async () => {
    const hostile = '"__proto__": {"isolation": "page"}';
    const {job, warnings} = await readText(
      `{"url": "${url}", ${hostile}, "sources": {${hostile}}, "own": {${hostile}}}`,
    );
    expect(warnings.map(each => each.message)).toEqual(['__proto__ is left out of the report.']);
    expect(job?.isolation).toBeUndefined();
    expect(job?.sources?.isolation).toBeUndefined();
    expect(JSON.stringify(job)).toContain('"own":{"__proto__":{"isolation":"page"}}');
  });
});

describe('a stored report as a job', () => {
  it('brings no results along', async () => {
    const job = await normalForm({url, acts: [{type: 'link'}, {type: 'test', which: 'htmlcs'}]});
    const report = {
      ...job,
      formatVersion: 1,
      verdict: 'passed',
      findings: [],
      catalog: {},
      quality: {a11y: {status: 'passed'}},
      acts: [
        {type: 'link', result: {success: true}, actualURL: url, modality: 'efficient'},
        {type: 'test', which: 'htmlcs', data: {}, result: {}, checkpoint: 0, startTime: 1},
        {type: 'test', which: 'htmlcs', repeatOf: 1},
        {type: 'test', which: 'axe', implied: true},
      ],
    };
    expect(await normalForm(report)).toStrictEqual(job);
  });

  it('says what it left out', async () => {
    expect(await warningsOf({pages: [url], ACTS: [{type: 'page', result: {}}]})).toEqual([
      'These properties are left out, since a run writes them: pages, result.',
    ]);
  });
});
