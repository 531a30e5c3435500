import type {BrowserPool} from '../browser/pool.js';
import type {Job} from '../model/job/job.js';
import type {Report} from '../model/report/report.js';
import type {Settings} from '../model/settings.js';
import type {RunContext} from '../run/run-job.js';

/** Runs jobs on one browser pool. Playwright and the engines load only when first needed. */
export class Runner {
  readonly settings: Settings;
  #pool: Promise<BrowserPool> | undefined;

  constructor(settings: Settings) {
    this.settings = settings;
  }

  /** Returns once the browser is on its way, so that it starts while other modules load. */
  async start(): Promise<BrowserPool> {
    this.#pool ??= import('../browser/pool.js').then(({BrowserPool}) => {
      const pool = new BrowserPool(this.settings);
      // A job that needs this browser meets the fault itself.
      pool.warm().catch(() => {});
      return pool;
    });
    return this.#pool;
  }

  /** Rejects with a `host` fault if the browser cannot start. */
  async warm(): Promise<void> {
    const pool = await this.start();
    await Promise.all([pool.warm(), import('../run/run-job.js')]);
  }

  async run(job: Job, context: Omit<RunContext, 'settings' | 'pool'>): Promise<Report> {
    const pool = await this.start();
    const {runJob} = await import('../run/run-job.js');
    return runJob(job, {...context, settings: this.settings, pool});
  }

  async close(): Promise<void> {
    await (await this.#pool)?.close();
  }
}
