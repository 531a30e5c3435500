import type {SampleJob} from '../demo/sample-jobs.js';
import {Fault} from '../model/errors.js';
import type {RunSummary} from '../model/overview.js';
import {seriesOf} from '../model/time.js';
import {submitJob} from '../sources/folder/submit.js';
import {toJsonFile} from '../store/files.js';
import {listRuns, readSummary, runFolder} from '../store/stored-runs.js';
import {sleep} from '../system/deadline.js';
import {watchFolder} from '../worker/watch.js';
import type {CommandContext} from './command-context.js';
import {Display} from './display.js';

export interface SampleRun {
  sample: SampleJob;
  summary: RunSummary;
}

/** How long a watcher that shares the folder may take over a sample. */
const patienceMs = 120_000;

/** Drops samples into `todo`, drains it, and gives their runs. */
export async function runSamples(
  samples: SampleJob[],
  origin: string,
  {runner, signal}: CommandContext,
): Promise<SampleRun[]> {
  const {jobsDir, reportsDir} = runner.settings;
  const seriesOfSample = ({name, job}: SampleJob): string => seriesOf({...job, id: name});
  const earlier = new Set<string>();
  for (const sample of samples) {
    for (const runId of await listRuns(reportsDir, seriesOfSample(sample))) earlier.add(runId);
    const bytes = Buffer.from(toJsonFile(sample.job));
    await submitJob(jobsDir, {fileName: `${sample.name}.json`, bytes});
  }
  const display = new Display(reportsDir);
  await watchFolder({runner, signal, onNotice: display.onNotice, until: 'drained'});

  const waitForRun = async (sample: SampleJob): Promise<SampleRun> => {
    const series = seriesOfSample(sample);
    const deadline = performance.now() + (display.hasFault ? 0 : patienceMs);
    do {
      signal.throwIfAborted();
      for (const runId of (await listRuns(reportsDir, series)).filter(id => !earlier.has(id))) {
        const summary = await readSummary(reportsDir, runFolder(series, runId));
        // A demo that was stopped may have left a sample for a shop that is gone.
        const isOurs = summary?.jobId === sample.name && summary.url.startsWith(origin);
        if (isOurs) return {sample, summary};
      }
      await sleep(200, signal);
    } while (performance.now() < deadline);
    throw new Fault('host', `${sample.name} has no report. "dropkerb doctor" may say why.`);
  };
  return Promise.all(samples.map(waitForRun));
}
