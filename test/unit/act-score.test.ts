import {expect, test} from 'vitest';
import {resultOf, scoreOf} from '../../scripts/act/score.mjs';
import {criteriaTable} from '../../scripts/act/tables.mjs';

const acts = [{type: 'test', result: {}}];
const finding = (defect, wcag, outcome = 'failed') => ({
  defect,
  wcag,
  outcome,
  level: 'A',
  actRules: [],
  engines: [{tool: 'axe'}, {tool: 'ibm', unsure: true}],
});
const scored = (expected, title, findings) =>
  resultOf({rule: '6cfa84', criteria: ['4.1.2'], expected, title}, {findings, acts});

test("a failure of a correct example's own criterion is listed, whatever ACT rule it carries", () => {
  const results = [
    scored('passed', 'Passed 1', [finding('button-name', ['4.1.2']), finding('title', ['2.4.2'])]),
    scored('passed', 'Passed 2', [finding('button-name', ['4.1.2'], 'cantTell')]),
    scored('failed', 'Failed 1', [finding('button-name', ['4.1.2'])]),
  ];
  const score = scoreOf(JSON.parse(JSON.stringify(results)));
  expect(score.falseFailures).toBe(0);
  expect(criteriaTable({Run: score}).split('\n').slice(2)).toEqual([
    '| `6cfa84` Passed 1 | `button-name` (A; axe) |',
  ]);
});
