import fc from 'fast-check';
import {expect, it} from 'vitest';
import {getUserPathActs} from '../../../src/intake/user-path.js';
import {faultsOf, url} from '../../support/job-reading.js';

const checkpoints = labels => labels.map(label => ({type: 'checkpoint', label}));

it('turns each action into its act', () => {
  const test = {type: 'test', which: 'axe', scope: 'changed'} as const;
  const acts = getUserPathActs({
    startUrl: url,
    what: 'Order',
    testActs: [test],
    actions: [
      {type: 'click', selector: '#a', label: 'Open'},
      {type: 'fill', selector: '#b', value: 'x'},
      {type: 'select', selector: '#c', value: 'y'},
      {type: 'checkpoint', label: ' filled  in '},
      {type: 'navigate', url},
      {type: 'wait'},
      {type: 'checkpoint'},
    ],
  });
  expect(acts).toStrictEqual([
    {type: 'launch', target: {url, what: 'Order'}},
    {type: 'button', selector: '#a', what: 'Open'},
    {type: 'text', selector: '#b', what: 'x', clear: true},
    {type: 'select', selector: '#c', what: 'y'},
    {type: 'checkpoint', which: 'filled in', what: ' filled  in '},
    {...test, scope: 'page'},
    {type: 'url', which: url},
    {type: 'state', which: 'idle', what: 'pause 1000 ms'},
    {type: 'checkpoint', which: 'checkpoint2'},
    test,
  ]);
  expect(acts.at(-1)).not.toBe(test);
});

it('names checkpoints apart, and adds no tests if told not to', () => {
  const acts = getUserPathActs({
    startUrl: url,
    scanAtCheckpoints: false,
    testActs: [{type: 'test', which: 'axe'}],
    actions: checkpoints(['a', 'start', 'a-2', 'a', 'a']),
  });
  expect(acts.slice(1).map(act => act.which)).toEqual(['a', 'start-2', 'a-2', 'a-3', 'a-4']);
});

it('gives a valid job whatever the labels', async () => {
  const label = fc.constantFrom(undefined, ' ', 'a', 'a-2', 'start', 'start-1', 'checkpoint2');
  await fc.assert(
    fc.asyncProperty(fc.array(label), async labels => {
      const acts = getUserPathActs({startUrl: url, actions: checkpoints(labels)});
      expect(await faultsOf({acts})).toEqual([]);
    }),
    {seed: 3},
  );
});

it.each([
  [undefined, 'needs "startUrl"'],
  [{startUrl: url, actions: {}}, 'needs "actions"'],
  [{startUrl: url, actions: [{type: 'wait'}, {type: 'drag'}]}, 'Action 1 has an unknown type'],
  [{startUrl: url, actions: [null]}, 'Action 0 has an unknown type'],
  [{startUrl: url, actions: [{type: 'fill', selector: 'a'}]}, 'Action 0 (fill) needs "value"'],
])('refuses %j', (path, fault) => {
  expect(() => getUserPathActs(path)).toThrow(fault);
});
