import type {Browsing} from '../browser/session/browsing.js';
import {CatalogBuilder} from '../checkpoints/catalog.js';
import {isFault, messageOf} from '../model/errors.js';
import type {ProgressEvent} from '../model/events.js';
import type {Evidence} from '../model/evidence.js';
import type {Job} from '../model/job/job.js';
import {limits} from '../model/limits.js';
import type {StructureDiff} from '../model/report/checkpoints.js';
import type {VerdictReason} from '../model/report/quality.js';
import {
  emptyCounters,
  formatVersion,
  type JobData,
  type Observations,
} from '../model/report/report.js';
import {seriesOf, toReportTime} from '../model/time.js';
import {ownVersion} from '../system/package.js';
import {callTimer} from './call-log.js';
import type {RunContext} from './context.js';
import {LastRun} from './reuse/last-run.js';
import {withoutCredentials} from './visitor/secrets.js';
import {Visitor} from './visitor/visitor.js';
import {measuresVitals} from './vitals/measure.js';

/** All that a run has found out so far. */
export class Ledger {
  readonly job: Job;
  readonly context: RunContext;
  readonly report: Observations;
  readonly visitor: Visitor;
  readonly browsing: Browsing;
  readonly lastRun: LastRun;
  readonly catalog = new CatalogBuilder();
  readonly evidence: Evidence = {identities: this.catalog.identities, setbacks: [], visuals: []};
  /** Between each checkpoint and the one before it. */
  readonly structures: StructureDiff[] = [];
  readonly warnings: Set<string>;
  /** The job's act that is being performed. */
  actIndex: number | 'none' = 'none';

  constructor(job: Job, context: RunContext, signal: AbortSignal) {
    this.job = job;
    this.context = context;
    this.report = emptyReport(job, context);
    this.warnings = new Set(context.warnings);
    this.visitor = context.visitor ?? new Visitor(job, {...context, signal});
    const {redactor, identity} = this.visitor;
    this.lastRun = new LastRun(context.past, redactor.text(job.target.url ?? ''));
    // Vitals are those of a first visit, with nothing cached.
    const mayFollow = this.report.jobData.isolation === 'auto' && !measuresVitals(job);
    this.browsing = {
      job,
      settings: context.settings,
      pool: context.pool,
      contextPool: mayFollow ? context.visitor?.contextPool : undefined,
      signal,
      redactor,
      identity,
      crawlRules: context.watcher?.crawlRules,
      counters: this.report.jobData,
      warn: message => this.warn(message),
      timed: callTimer(context.onCall, redactor),
    };
  }

  /** Jobs that ask for native results alone get no catalog and no checkpoints. */
  get catalogues(): boolean {
    return this.job.standard !== 'no';
  }

  warn(message: string): void {
    if (this.warnings.size < limits.warnings) this.warnings.add(message);
    else this.warnings.add('There were more warnings, which are not listed.');
  }

  setBack(reason: VerdictReason): void {
    const {setbacks} = this.evidence;
    const last = setbacks.at(-1);
    const facts = ['message', 'effect', 'checkpoint'] as const;
    if (facts.some(fact => last?.[fact] !== reason[fact])) setbacks.push(reason);
  }

  abort(actIndex: JobData['abortedAct'], message: string): void {
    const abortTime = toReportTime(new Date());
    Object.assign(this.report.jobData, {
      aborted: true,
      abortedAct: actIndex,
      abortTime,
      abortMessage: message,
    });
  }

  /** The message of an error that costs one act. One that ends the whole run is thrown again. */
  absorb(error: unknown): string {
    this.browsing.signal.throwIfAborted();
    if (isFault(error, 'host')) throw error;
    return messageOf(error);
  }

  emit(event: ProgressEvent): void {
    this.context.onProgress?.(this.browsing.redactor.data(event));
  }
}

function emptyReport(job: Job, {run, settings}: RunContext): Observations {
  const now = new Date();
  return {
    formatVersion,
    ...structuredClone(withoutCredentials(job)),
    run: {
      ...run,
      series: seriesOf(job),
      startedAt: now.toISOString(),
      elapsedMs: 0,
      versions: {dropkerb: ownVersion(), browser: '', engines: {}},
    },
    jobData: {
      startTime: toReportTime(now),
      endTime: '',
      elapsedSeconds: 0,
      ...emptyCounters(),
      aborted: false,
      abortedAct: null,
      abortTime: '',
      abortMessage: '',
      presses: 0,
      amountRead: 0,
      toolTimes: {},
      preventions: {},
      isolation: job.isolation ?? settings.jobDefaults.isolation,
    },
  };
}
