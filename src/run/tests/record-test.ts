import {evaluateOnAct} from '../../acts/conditions.js';
import type {CatalogBuilder} from '../../checkpoints/catalog.js';
import type {EngineResult} from '../../engines/engine.js';
import type {ReportedTest} from '../../model/report/report.js';
import type {TestData} from '../../model/report/results.js';
import type {RunInputs} from '../inputs.js';
import type {PlannedTest, TestNotes} from './planned-test.js';
import {emptyResult, toStandardResult} from './standard-result.js';

export function recordResult(
  {job}: RunInputs,
  catalog: CatalogBuilder,
  {act, state}: PlannedTest,
  result: EngineResult,
  notes: TestNotes,
): void {
  const {section, checkpointIndex} = state;
  const {unseen, ...data} = result.data ?? {};
  if (
    data.rulePreventions &&
    act.which !== 'testaro' &&
    Object.keys(data.rulePreventions).length === 0
  ) {
    delete data.rulePreventions;
  }
  act.data = {...notesOf(notes), ...data, ...(unseen?.length ? {unseen} : {})};
  act.result = {
    standardResult: section
      ? toStandardResult(result, checkpointIndex, element => catalog.cite(section, element))
      : {},
    ...(job.standard !== 'only' && {nativeResult: result.native}),
  };
  if (!act.expect) return;
  act.expectations = act.expect.map(condition => evaluateOnAct(condition, act, catalog.catalog));
  act.expectationFailures = act.expectations.filter(({passed}) => !passed).length;
}

export function recordPrevention(
  {catalogues}: RunInputs,
  act: ReportedTest,
  error: string,
  notes: TestNotes = {},
): void {
  act.data = {...notesOf(notes), prevented: true, error};
  act.result = {standardResult: catalogues ? emptyResult(true) : {}};
}

/** Removes what a performance added, so that the act can be performed again. */
export function clearResult(act: ReportedTest): void {
  delete act.data;
  delete act.result;
  delete act.expectations;
  delete act.expectationFailures;
}

function notesOf({replay, scope}: TestNotes): TestData {
  return {...(replay && {replay}), ...(scope && {scope})};
}
