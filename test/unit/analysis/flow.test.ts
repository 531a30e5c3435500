import fc from 'fast-check';
import {expect, it} from 'vitest';
import {getFlow} from '../../../src/analysis/flow.js';
import {diffStructure} from '../../../src/analysis/structure-diff.js';

const paths = ['/html/body/p[1]', '/html/body/p[1]/a[1]', '/html/body/p[10]'];
const engines = ['axe', 'htmlcs', 'ibm'];

function reportOf(acts, length = 2) {
  const checkpoints = Array.from({length}, (_, index) => ({
    index,
    ariaSnapshot: `- text ${index}`,
  }));
  const entries = checkpoints.flatMap(({index}) =>
    paths.map(pathID => ({pathID, startTag: '<p>', text: '', checkpoint: index})),
  );
  return {acts, checkpoints, catalog: {...entries}};
}

function testAct({which = 'axe', checkpoint, seen = [], state = 'ran', roots = undefined}) {
  const instances = seen.map(([ruleID, at]) => ({
    ruleID,
    what: ruleID,
    ordinalSeverity: 2,
    outcome: 'failed',
    count: 1,
    ...(at < paths.length && {catalogIndex: String(checkpoint * paths.length + at)}),
  }));
  const scope = roots && {applied: true, pathIDs: roots};
  const data = {scope, prevented: state === 'prevented', skipped: state === 'skipped'};
  const result = state === 'crashed' ? undefined : {standardResult: {instances}};
  return {type: 'test', which, checkpoint, data, result};
}

const anyTest = fc.record({
  which: fc.constantFrom(...engines),
  checkpoint: fc.constantFrom(0, 1, 0, 1, null),
  seen: fc.array(fc.tuple(fc.constantFrom('list', 'label'), fc.nat(3)), {maxLength: 5}),
  state: fc.constantFrom('ran', 'ran', 'ran', 'ran', 'prevented', 'skipped', 'crashed'),
  roots: fc.option(fc.subarray(paths, {minLength: 1}), {nil: undefined, freq: 2}),
});

it('sorts issues into added, persisted, removed and not retested as defined', () => {
  fc.assert(
    fc.property(fc.array(anyTest, {minLength: 4, maxLength: 12}), tests => {
      const ran = (at, tool) =>
        tests.filter(test => test.checkpoint === at && test.which === tool && test.state === 'ran');
      const observed = tool => [0, 1].filter(at => ran(at, tool).length > 0).length;
      const tools = engines.filter(tool => observed(tool) === 2);
      const issuesAt = at => [
        ...new Set(
          tools.flatMap(tool =>
            ran(at, tool).flatMap(({seen}) =>
              seen.map(([rule, n]) => `${tool} ${rule} ${paths[n] ?? ''}`),
            ),
          ),
        ),
      ];
      const [before, after] = [issuesAt(0).sort(), issuesAt(1).sort()];
      const vanished = before.filter(issue => !after.includes(issue));
      const wasMissed = issue => {
        const [tool, , path] = issue.split(' ');
        return ran(1, tool).every(({roots}) =>
          roots?.every(root => !`${path}/`.startsWith(`${root}/`)),
        );
      };

      const [delta] = getFlow(reportOf(tests.map(testAct))).deltas;
      const names = issues => issues.map(one => `${one.tool} ${one.ruleID} ${one.pathID}`).sort();
      expect(delta.tools).toEqual(tools);
      expect(delta.notObserved).toEqual(engines.filter(tool => observed(tool) === 1));
      expect(names(delta.added)).toEqual(after.filter(issue => !before.includes(issue)));
      expect(names(delta.persisted)).toEqual(after.filter(issue => before.includes(issue)));
      expect(names(delta.notRetested)).toEqual(vanished.filter(wasMissed));
      expect(names(delta.removed)).toEqual(vanished.filter(issue => !wasMissed(issue)));
    }),
    {seed: 3, numRuns: 500},
  );
});

it('merges the instances of one issue, across acts', () => {
  const twice = testAct({
    checkpoint: 1,
    seen: [
      ['list', 0],
      ['list', 0],
    ],
  });
  const flow = getFlow(reportOf([testAct({checkpoint: 0}), twice, twice]));
  expect(flow.checkpoints.map(({issueCount}) => issueCount)).toEqual([0, 1]);
  expect(flow.deltas[0].added).toEqual([
    {
      tool: 'axe',
      ruleID: 'list',
      pathID: paths[0],
      startTag: '<p>',
      what: 'list',
      ordinalSeverity: 2,
      outcome: 'failed',
      count: 4,
      actIndexes: [1, 2],
    },
  ]);
});

it('takes a changed start tag for another issue', () => {
  const report = reportOf([0, 1].map(checkpoint => testAct({checkpoint, seen: [['list', 0]]})));
  report.catalog[3].startTag = '<p hidden="">';
  const [{added, removed, persisted}] = getFlow(report).deltas;
  expect([added.length, removed.length, persisted.length]).toEqual([1, 1, 0]);
});

it('uses the structures of a live run, else the stored catalog without its stubs', () => {
  const report = reportOf([]);
  report.catalog[4].text = 'Changed';
  report.catalog[6] = {pathID: '/html/body/hr[1]', tagName: 'HR', checkpoint: 1};
  expect(getFlow(report).deltas[0].structure).toMatchObject({added: [], roots: [paths[1]]});
  const live = diffStructure([], []);
  expect(getFlow(report, [live]).deltas[0].structure).toBe(live);
});

it('reads stored reports that lack results, a catalog or a flow', () => {
  const acts = [{success: false, error: 'crashed'}, {}, {standardResult: {}}, undefined].map(
    result => ({type: 'test', which: 'axe', checkpoint: 0, result}),
  );
  const flow = getFlow({acts, checkpoints: [{index: 0}, {index: 1}]});
  expect(flow.deltas[0]).toMatchObject({tools: [], notObserved: [], aria: {changes: []}});
  expect(getFlow(reportOf([], 1))).toBeNull();
  expect(getFlow({})).toBeNull();
});

it('follows a flow of 10,000 checkpoints', () => {
  const acts = Array.from({length: 10_000}, (_, at) =>
    testAct({checkpoint: at, seen: [['list', at % 2]]}),
  );
  const {deltas} = getFlow(reportOf(acts, acts.length));
  expect(
    deltas.filter(({added, removed}) => added.length === 1 && removed.length === 1),
  ).toHaveLength(9999);
}, 10_000);
