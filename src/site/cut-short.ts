import {SiteTally} from '../gates/site-tally.js';
import type {Job} from '../model/job/job.js';
import {isSiteJob} from '../model/job/pages.js';
import type {Report} from '../model/report/report.js';
import type {RunContext} from '../run/context.js';
import {finishReport} from '../run/finish.js';
import {Ledger} from '../run/ledger.js';

/** The report of a job that had written to its site when it was cut short. It opens no page. */
export async function reportCutShort(
  job: Job,
  context: RunContext,
  message: string,
): Promise<Report> {
  const ledger = new Ledger(job, context, new AbortController().signal);
  const {publicJob, redactor} = ledger.visitor;
  if (isSiteJob(job)) {
    const run = {...context.run, startedAt: ledger.report.run.startedAt, elapsedMs: 0};
    const ending = {run, doubts: [redactor.text(message)]};
    return new SiteTally(publicJob, context.past).finish(ending);
  }
  const actIndex = context.writes?.lastAct ?? 0;
  ledger.setBack({effect: 'inconclusive', source: 'act', message, actIndex});
  ledger.abort(actIndex, message);
  return finishReport(ledger, 0);
}
