import {getFlow} from '../analysis/flow.js';
import {summariseCatalog} from '../checkpoints/catalog-data.js';
import {conclude} from '../gates/conclude.js';
import type {EngineId} from '../model/engines.js';
import {preventionsOfAll} from '../model/preventions.js';
import {isTest, type JobData, type Observations, type Report} from '../model/report/report.js';
import {toReportTime} from '../model/time.js';
import type {Ledger} from './ledger.js';

/** Totals what a run observed, takes the secrets out, and concludes. */
export function finishReport(ledger: Ledger, elapsedMs: number): Promise<Report> {
  const {report, catalog, warnings, structures, evidence, browsing} = ledger;
  const {redactor} = browsing;
  report.run.elapsedMs = elapsedMs;
  if (report.jobData.aborted) report.catalog ??= {};
  Object.assign(report.jobData, {
    endTime: toReportTime(new Date()),
    elapsedSeconds: Math.floor(elapsedMs / 1000),
    ...tallyTests(report),
    ...(warnings.size > 0 && {warnings: [...warnings]}),
    ...(report.catalog && {catalogData: summariseCatalog(catalog, report.acts)}),
  });
  for (const [index, act] of report.acts.entries()) {
    if (isTest(act) && typeof act.checkpoint === 'number')
      report.checkpoints?.[act.checkpoint]?.testActs.push(index);
  }

  // Whoever stores the report finds it again by these, and they hold nothing from a page.
  const observations = {...redactor.data(report), id: report.id, run: report.run};
  const startTags = Object.values(observations.catalog ?? {}).flatMap(
    entry => entry.startTag ?? [],
  );
  for (const act of observations.acts.filter(isTest))
    act.result &&= redactor.withoutCitedWords(act.result, startTags);
  const flow = getFlow(observations, structures);
  if (flow) observations.flow = flow;
  const {identities, ...rest} = evidence;
  const {past} = ledger.context;
  const {accountMask} = ledger.visitor;
  return browsing.timed({kind: 'quality', name: 'checks'}, async () =>
    conclude(observations, {identities, past, accountMask, ...redactor.data(rest)}),
  );
}

function tallyTests({
  acts,
  engines,
  jobData,
}: Observations): Pick<JobData, 'toolTimes' | 'preventions'> {
  const spentMs = new Map<EngineId, number>();
  const tests = acts.filter(isTest);
  const unrun = tests.filter(({result, data}) => !result && !data?.prevented);
  const isCutShort = jobData.aborted && (unrun.length > 0 || tests.length === 0);
  const preventions = isCutShort
    ? preventionsOfAll({acts: unrun, engines}, jobData.abortMessage)
    : {};
  for (const {which, startTime, endTime, data} of tests) {
    if (startTime && endTime) spentMs.set(which, (spentMs.get(which) ?? 0) + endTime - startTime);
    if (data?.prevented) preventions[which] = data.error;
  }
  const slowestFirst = [...spentMs].sort(([, one], [, other]) => other - one);
  return {
    toolTimes: Object.fromEntries(slowestFirst.map(([id, ms]) => [id, Math.round(ms / 1000)])),
    preventions,
  };
}
