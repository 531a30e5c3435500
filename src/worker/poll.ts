import {join} from 'node:path';
import {Fault} from '../model/errors.js';
import type {Job} from '../model/job/job.js';
import type {Settings} from '../model/settings.js';
import {seriesOf} from '../model/time.js';
import {newWorkerName} from '../sources/identity.js';
import {serverConfigOf} from '../sources/server/config.js';
import {type Delivery, Outbox} from '../sources/server/outbox.js';
import {ServerClient} from '../sources/server/server-client.js';
import {ServerSource} from '../sources/server/server-source.js';
import {Spool} from '../sources/server/spool.js';
import {readInside} from '../store/files.js';
import {runFolder} from '../store/stored-runs.js';
import {safeName, shortHash} from '../system/names.js';
import {defaultConcurrency} from './capacity.js';
import {type WorkOptions, work} from './work.js';

type Tell = (message: string, fields?: {event: string; job?: string; run?: string}) => void;

export interface PollOptions extends Pick<WorkOptions, 'runner' | 'signal' | 'keep' | 'onChange'> {
  display: {onNotice: WorkOptions['onNotice']; tell: Tell; warn: Tell};
  /** Whether to go on after the first job. */
  forever: boolean;
  seconds: number;
  /** Accepts any certificate from the server. */
  tolerant: boolean;
  /** Jobs, and pages, in work at once. Without it, one job at a time. */
  concurrency?: number | undefined;
}

/** The settings of a runner for a server's jobs, which must not reach the worker's own network. */
export function forServerJobs(settings: Settings): Settings {
  return {...settings, publicOnly: true};
}

/**
 * Performs a server's jobs. Gives the number of reports that wait to be sent at the end.
 * Rejects with `usage` if the variables are wrong, or the server turns this worker away.
 */
export async function pollServer(options: PollOptions): Promise<number> {
  const {runner, display, forever, concurrency} = options;
  const worker = newWorkerName();
  const {source, unsent} = openServer(options, worker);
  runner.pages.count = concurrency ?? defaultConcurrency();
  await work({
    ...options,
    source,
    concurrency: () => (forever ? (concurrency ?? 1) : 1),
    home: {reportsDir: runner.settings.reportsDir, workingDir: undefined},
    patient: true,
    watching: false,
    single: !forever,
    onNotice: display.onNotice,
    onWarning: display.warn,
    worker,
  });
  if (source.refusal) throw source.refusal;
  return (await unsent.list()).length;
}

function openServer(options: PollOptions, worker: string): {source: ServerSource; unsent: Spool} {
  const {runner, signal, display, seconds, tolerant, concurrency = 1} = options;
  const {settings} = runner;
  const config = serverConfigOf(settings.server);
  for (const warning of config.warnings) display.warn(warning);
  if (tolerant)
    display.warn("The server's certificate is not checked, so anyone could pose as it.");
  const {hostname, origin, pathname} = config.jobUrl;
  const intervalMs = Math.max(seconds, 1) * 1000;
  display.tell(`Asking ${origin} for jobs, every ${intervalMs / 1000} s while it has none.`);

  // A folder for each server, so that none gets another's reports.
  const folder = join(
    settings.jobsDir,
    '.polled',
    `${safeName(hostname)}-${shortHash(origin + pathname)}`,
  );
  const unsent = new Spool(join(folder, 'unsent'), worker);
  const client = new ServerClient(config, settings, tolerant);
  const onDelivery = ({record: {fileName: job, runId: run}, response}: Delivery): void => {
    const kept = `${job}: the report waits in ${unsent.folder}. ${response.summary}`;
    if (!response.isSuccess) display.warn(kept, {event: 'undelivered', job, run});
    else display.tell(`${job}: delivered. ${response.summary}`, {event: 'delivered', job, run});
  };
  const source = new ServerSource({
    client,
    taken: new Spool(join(folder, 'taken'), worker),
    outbox: new Outbox({spool: unsent, client, firstPauseMs: intervalMs, onDelivery}),
    unsent,
    workerId: config.workerId,
    readReport: (job, runId) => readPublished(settings.reportsDir, job, runId),
    onBadAnswer: message => display.warn(message, {event: 'bad-answer'}),
    jobsAtOnce: concurrency,
    stop: signal,
    intervalMs,
  });
  return {source, unsent};
}

async function readPublished(reportsDir: string, job: Job, runId: string): Promise<Buffer> {
  const path = `${runFolder(seriesOf(job), runId)}/report.json`;
  const report = await readInside(reportsDir, path);
  if (!report) throw new Fault('invalid-job', `The report ${path} was deleted before it was sent.`);
  return report;
}
