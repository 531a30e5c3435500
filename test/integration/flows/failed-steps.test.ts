import {expect, test} from 'vitest';
import {renderOutputs} from '../../../src/reporters/outputs.js';
import {orderingSite} from '../../support/ordering-site.js';
import {useScanner} from '../../support/scan.js';
import {page} from '../../support/site.js';

const scan = useScanner();
const failing = {type: 'select', selector: 'select', what: 'no such label'};
const create = {type: 'button', which: 'create'};
const axe = {type: 'test', which: 'axe', rules: ['image-alt']};

async function run(actsOf) {
  const site = await orderingSite({
    '/': page(`<select aria-label="Label"><option>Bug</option></select>
      <button onclick="fetch('/created', {method: 'POST'})">Create</button>`),
    '/other': page('<img src="data:," width="9" height="9">'),
  });
  const report = await scan({url: site.url('/'), engines: ['htmlcs'], acts: actsOf(site)});
  return {report, created: site.count('/created'), site};
}

test('after a failed step nothing is clicked, and later checkpoints are not reached', async () => {
  const {report, created, site} = await run(({url}) => [
    failing,
    create,
    {type: 'checkpoint', which: 'created'},
    {type: 'url', which: url('/other')},
    {type: 'next', if: ['url'], jump: -3},
  ]);
  expect([created, site.count('/other'), report.verdict]).toEqual([0, 0, 'failed']);
  expect(report.checkpoints.map(({name}) => name)).toEqual(['start']);
  expect(report.acts[2].result).toMatchObject({
    notReached: true,
    error: expect.stringContaining('act 0 failed'),
  });
  expect(report.jobData.aborted).toBe(false);
  const {content} = renderOutputs(report, []).find(({name}) => name === 'report.html');
  expect(content).toMatch(/<h3>created<\/h3>\s*<p>.*Not reached/);
});

test('test acts go on, with their expectations and the visits that lead to them', async () => {
  const expects = {...axe, expect: [['standardResult.instances.0.ruleID', '=', 'image-alt']]};
  const {report, created} = await run(({url}) => [
    failing,
    create,
    axe,
    {type: 'url', which: url('/other')},
    expects,
  ]);
  expect(created).toBe(0);
  expect(report.jobData.preventions).toEqual({});
  expect(report.acts[4]).toMatchObject({
    expectationFailures: 0,
    actualURL: expect.stringMatching(/other$/),
  });
});

test.for([
  [1, {if: ['success', '=', false], jump: 1}],
  [1, {if: ['success', '=', true], jump: 0}],
  [0, {if: ['option', '=', 'Bug'], jump: 0}],
])(
  'a next act that provides for the failure lets the flow go on: %i, %o',
  async ([times, next]) => {
    const {created} = await run(() => [failing, {type: 'next', ...next}, create]);
    expect(created).toBe(times);
  },
);

test('a password that was never typed is hidden all the same', async () => {
  const typing = {type: 'text', which: 'Passwort', what: 'Kessel-und-Deckel'};
  const {report} = await run(() => [failing, typing]);
  expect(report.acts[1]).toMatchObject({what: '__HIDDEN__', result: {notReached: true}});
});

test('an optional step that fails does not stop the flow', async () => {
  expect((await run(() => [{...failing, optional: true}, create])).created).toBe(1);
});
