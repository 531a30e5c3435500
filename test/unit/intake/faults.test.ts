import fc from 'fast-check';
import {describe, expect, it} from 'vitest';
import {checkJob} from '../../../src/intake/read-job.js';
import {limits} from '../../../src/model/limits.js';
import {faultsOf, normalForm, readText, url, warningsOf} from '../../support/job-reading.js';

const checkpoint = (which: string) => ({type: 'checkpoint', which});
const a11y = (policy: unknown) => ({execution: {quality: {a11y: policy}}});

describe('faults', () => {
  it.each([
    [{url: undefined}, 'The job names no page to test. Add one'],
    [{url: 'example.org'}, 'url is not a full URL. Start it with https://'],
    [{url: 'javascript:alert(1)'}, 'url is not a full URL'],
    [{url: 'https://example.org/a b'}, 'as %20'],
    [{url: 'https://example.org:port/'}, 'url is not a valid URL'],
    [{target: {url: `${url}other`}}, 'url and target.url name different pages'],
    [{engines: ['axe', 'imb']}, 'engines[1] cannot be "imb". Did you mean "ibm"?'],
    [{engines: 'axe'}, 'Put it in square brackets'],
    [{engines: []}, 'engines cannot be an empty list'],
    [{navigation: {timeout: '2.500'}}, 'Write a whole number that is above 0.'],
    [{executionTimeStamp: '2027-02-30'}, 'is not a date and time'],
    [{executionTimeStamp: '271301T0000'}, 'is not a date and time'],
    [{scannerId: 'a\r\nCookie: b'}, 'cannot be sent in a request header'],
    [{device: {id: 'iFone 15'}}, 'Did you mean "iPhone 15"?'],
    [{device: {windowOptions: {recordHar: {path: 'x'}}}}, 'recordHar is not an emulation option'],
    [{device: {windowOptions: {timezoneId: 'Mars'}}}, 'is not a time zone'],
    [{acts: [{type: 'lanch'}]}, 'Did you mean "launch"?'],
    [{acts: [{type: 'test'}]}, 'acts[0].which is missing. Add "which" with "axe", '],
    [{acts: [{type: 'text', what: 1234}]}, 'Put it in double quotes.'],
    [{acts: [{type: 'text', what: ''}]}, 'add "clear": true'],
    [{acts: [{type: 'radio', which: ''}]}, 'does not say which radio to check'],
    [{acts: [checkpoint('start')]}, 'cannot be "start"'],
    [{acts: [checkpoint('a'), checkpoint('a')]}, 'acts[1].which repeats the name of acts[0]'],
    [{acts: ['Home', 'home'].map(which => ({type: 'visual', which}))}, 'repeats the name'],
    [{acts: [{type: 'test', which: 'axe', scope: 'changed'}]}, 'has no checkpoint to compare'],
    [{waivers: [{rule: 'a'}]}, 'waivers[0].reason is missing'],
    [{waivers: [{reason: 'a', url}]}, 'does not say what it waives'],
    [{waivers: [{reason: 'a', rule: 'a', expires: '03/04/2027'}]}, 'Write year, month and day'],
  ])('refuses %j', async (properties, fault) => {
    expect(await faultsOf(properties)).toEqual([expect.stringContaining(fault)]);
  });

  it.each(['/etc', '../up', 'a/../../up', 'a\\..\\..', 'C:x', '\\\\host\\x', 'a/.. /b', '~/x'])(
    'keeps baselineDir from being %s',
    async baselineDir => {
      expect(await faultsOf({visual: {baselineDir}})).toEqual([expect.stringContaining('inside')]);
    },
  );

  it.each([
    a11y({mdoe: 'fail'}),
    a11y(false),
    a11y({mode: false}),
    {execution: {quality: {ally: {mode: 'fail'}}}},
    {execution: {qualty: {a11y: {maxTotal: 0}}}},
    {execution: {a11y: {mode: 'fail'}}},
    {execution: {visual: {mode: 'fail'}}},
    {exectuion: {quality: {}}},
    {quality: {a11y: {mode: 'fail'}}},
    {a11y: 'fail'},
    {vitals: true},
    {checks: {a11y: {mode: 'fail'}}},
    {accessibility: {mode: 'fail'}},
    {visuals: {maxDiffPixels: 0}},
    {visual: {treshold: 0.1}},
    {acts: [{type: 'test', which: 'axe', a11y: {mode: 'fail'}}]},
  ])('lets no slip change a check: %j', async properties => {
    expect(await faultsOf(properties)).toHaveLength(1);
  });

  it.each([
    '{"url": "https://admin:hunter2@example.org/"}',
    '{"url": "https:///hunter2@example.org/"}',
    '{"url": "admin:hunter2@example.org"}',
    '{"acts": [{"type": "url", "which": "http://a:hunter2@b/"}]}',
    '{"acts": [{"type": "wait", "what": "hunter2"}]}',
    '{"password": hunter2}',
  ])('refuses %s without quoting it', async text => {
    const reading = await readText(text);
    expect(reading.job).toBeUndefined();
    expect(JSON.stringify(reading)).not.toContain('hunter2');
  });

  it('answers any value in any place with a job or with fixes', async () => {
    const acts = [{type: 'test', which: 'testaro', args: {a: []}, launch: {target: {url}}}];
    const base = {
      ...(await normalForm({url, acts: [...acts, {type: 'visual', which: 'a', mask: ['b']}]})),
      engines: ['axe'],
      waivers: [{rule: 'a', reason: 'b'}],
      device: {id: 'default', windowOptions: {viewport: {width: 1, height: 1}}},
    };
    const slots = (value): [object, string][] =>
      Object.entries(value).flatMap(([key, inner]) => [
        [value, key],
        ...(typeof inner === 'object' ? slots(inner) : []),
      ]);
    await fc.assert(
      fc.asyncProperty(fc.nat(slots(base).length - 1), fc.jsonValue(), async (slot, value) => {
        const job = structuredClone(base);
        const [parent, key] = slots(job)[slot];
        parent[key] = value;
        const reading = await checkJob(job);
        if (reading.job) return void expect(await normalForm(reading.job)).toEqual(reading.job);
        expect(reading.problems).not.toEqual([]);
        for (const {message, fix} of reading.problems) {
          expect(`${message} ${fix}`).not.toMatch(/undefined|Invalid input/);
        }
      }),
      {seed: 2, numRuns: 2000},
    );
  });
});

describe('warnings', () => {
  it.each([
    [{engnies: ['axe']}, 'engnies is not known, and has no effect. Did you mean "engines"?'],
    [{browser_id: 'firefox'}, 'Did you mean "browserID"?'],
    [{maxSerious: 3}, 'Did you mean "execution.quality.a11y.maxSerious"?'],
    [{acts: [{type: 'button', selecter: 'a'}]}, 'Did you mean "selector"?'],
    [{acts: [{type: 'next', if: [], next: 'end'}]}, 'acts[0].next names no act'],
    [{engines: 'ALL', acts: [{type: 'test', which: 'axe'}]}, 'engines is not used'],
  ])('accepts %j with a warning', async (properties, warning) => {
    expect(await faultsOf(properties)).toEqual([]);
    expect(await warningsOf(properties)).toEqual([expect.stringContaining(warning)]);
  });
});

describe('limits', () => {
  const nested = (depth: number) =>
    `{"url": "${url}", "a": ${'['.repeat(depth)}${']'.repeat(depth)}}`;

  it.each([
    ['larger than 5 MB', JSON.stringify({url, what: 'x'.repeat(limits.jobBytes)})],
    ['more than 32 deep', nested(limits.jobNesting)],
    ['more than 32 deep', nested(100_000)],
    ['more than 100,000 values', JSON.stringify({url, formats: Array(limits.jobValues).fill(1)})],
    ['more than 10,000 acts', JSON.stringify({url, acts: Array(limits.acts + 1).fill(1)})],
  ])('refuses a file or a value that is %s', async (fault, text) => {
    const refusal = {unreadable: false, problems: [{message: expect.stringContaining(fault)}]};
    expect(await readText(text)).toMatchObject(refusal);
    expect(await checkJob(JSON.parse(text))).toMatchObject(refusal);
  });

  it('accepts the deepest nesting that is allowed', async () => {
    const text = nested(limits.jobNesting - 1);
    expect((await readText(text)).job).toBeDefined();
    expect((await checkJob(JSON.parse(text))).job).toBeDefined();
  });

  it('refuses a circular value', async () => {
    const sources: Record<string, unknown> = {};
    sources.self = sources;
    expect(await faultsOf({sources})).toEqual([expect.stringContaining('circular')]);
  });

  it('places each of 20,000 faults', async () => {
    const acts = Array(limits.acts).fill('{"type": "checkpoint", "which": "a", "name": 1}');
    const reading = await readText(`{"url": "${url}", "acts": [\n${acts.join(',\n')}]}`);
    const problems = reading.job ? [] : reading.problems;
    expect(problems).toHaveLength(2 * limits.acts - 1);
    expect(problems.at(-1)).toMatchObject({line: limits.acts + 1, column: 38});
  });
});
