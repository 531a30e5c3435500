import {isTest, type ReportedAct, type ReportedTest} from '../model/report/report.js';
import type {Instance} from '../model/report/results.js';

interface IndexedTest {
  act: ReportedTest;
  actIndex: number;
}

export interface ObservedTest extends IndexedTest {
  instances: Instance[];
}

export function testsOf(acts: ReportedAct[]): IndexedTest[] {
  return acts.flatMap((act, actIndex) => (isTest(act) ? [{act, actIndex}] : []));
}

export function wasPrevented({data, result}: ReportedTest): boolean {
  return Boolean(data?.prevented || result?.standardResult?.prevented);
}

/** The test acts whose engine ran and left a standard result. */
export function observedTests(acts: ReportedAct[]): ObservedTest[] {
  return testsOf(acts).flatMap(({act, actIndex}) => {
    const instances = act.result?.standardResult?.instances;
    return instances && !wasPrevented(act) && !act.data?.skipped
      ? [{act, actIndex, instances}]
      : [];
  });
}
