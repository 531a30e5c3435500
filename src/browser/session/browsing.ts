import type {BrowserContext} from 'playwright';
import type {Call} from '../../model/events.js';
import type {LoadState} from '../../model/job/fields.js';
import type {Job} from '../../model/job/job.js';
import type {CrawlRules} from '../../model/job/pages.js';
import type {PageCounters} from '../../model/report/report.js';
import type {Settings} from '../../model/settings.js';
import type {Redactor} from '../../system/redactor.js';
import type {Browsers} from '../pool.js';
import type {ContextPool} from './context-pool.js';

/** What a job's `auth` gives its pages. It goes to one origin only. */
export interface Identity {
  origin: string;
  headers: Record<string, string>;
  basic: {username: string; password: string} | undefined;
  storageState: StorageState | undefined;
}

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

/** What all the pages of one job have in common. */
export interface Browsing {
  job: Job;
  settings: Settings;
  pool: Browsers;
  /** Present where the job's pages may follow each other in one renderer. */
  contextPool?: ContextPool | undefined;
  /** Fires when the job must stop. */
  signal: AbortSignal;
  redactor: Redactor;
  identity: Identity;
  /** Those of the site's job, if this is one of its pages. */
  crawlRules?: CrawlRules | undefined;
  counters: PageCounters;
  warn(message: string): void;
  /** Performs work and adds a line for it to the job's log of calls. */
  timed<T>(call: Pick<Call, 'kind' | 'name' | 'detail'>, work: () => Promise<T>): Promise<T>;
}

export interface VisitRules {
  /** Absent unless the job or the operator chose one: pages then settle, and never time out idle. */
  waitUntil: LoadState | undefined;
  timeoutMs: number;
  failFast4xx: boolean;
  scroll: boolean;
}

export function visitRulesOf({job, settings: {jobDefaults}}: Browsing): VisitRules {
  return {
    waitUntil: job.navigation?.waitUntil ?? jobDefaults.waitUntil,
    timeoutMs: job.navigation?.timeout ?? jobDefaults.navigationTimeout,
    failFast4xx: job.navigation?.failFast4xx ?? jobDefaults.failFast4xx,
    scroll: job.scroll ?? jobDefaults.scroll,
  };
}
