import type {BrowserContext} from 'playwright';
import type {Job} from '../../model/job/job.js';
import type {Settings} from '../../model/settings.js';
import type {BrowserProvider} from '../pool.js';

/** What a job's `auth` gives its pages. It goes to one origin only. */
export interface Identity {
  origin: string;
  headers: Record<string, string>;
  basic: {username: string; password: string} | undefined;
  storageState: StorageState | undefined;
}

export type StorageState = Awaited<ReturnType<BrowserContext['storageState']>>;

/** All that is needed to open a job's browser contexts. */
export interface ContextSetup {
  job: Job;
  settings: Settings;
  pool: BrowserProvider;
  /** Fires when the job must stop. */
  signal: AbortSignal;
  identity: Identity;
  warn(message: string): void;
}
