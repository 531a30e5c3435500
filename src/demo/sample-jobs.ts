import {readFileSync} from 'node:fs';
import type {JobInput} from '../model/job/job.js';
import type {Verdict} from '../model/report/quality.js';
import {packagePath} from '../system/package.js';

export interface SampleJob {
  /** The job's id, and the name for its file. */
  name: string;
  job: JobInput;
  /** The verdict that it is meant to get. */
  verdict: Verdict;
}

interface SampleJobs {
  /** These can run at once, in any order. */
  standalone: SampleJob[];
  /**
   * Three runs of one series: run `candidate`, approve the series, run `match`, call the shop's
   * `startSale`, and run `changed`.
   */
  baselineCycle: {series: string; candidate: SampleJob; match: SampleJob; changed: SampleJob};
}

/** Stands for the shop's origin in the job files, since its port is chosen anew each time. */
const writtenOrigin = 'http://shop.example';

/** The sample jobs in `jobs/`, pointed at the shop that is served at `origin`. */
export function sampleJobs(origin: string): SampleJobs {
  const sample = (file: string, verdict: Verdict, name = file): SampleJob => {
    const text = readFileSync(packagePath(`dist/demo/jobs/${file}.json`), 'utf8');
    return {name, verdict, job: {id: name, ...JSON.parse(text.replaceAll(writtenOrigin, origin))}};
  };
  const series = 'demo-visual';
  const candidate = sample(series, 'inconclusive', `${series}-candidate`);
  candidate.job.visual = {updateBaselines: true};
  return {
    standalone: [
      sample('demo-shop', 'passed'),
      sample('demo-clean', 'passed'),
      sample('demo-order', 'failed'),
      sample('demo-replay', 'failed'),
    ],
    baselineCycle: {
      series,
      candidate,
      match: sample(series, 'passed', `${series}-match`),
      changed: sample(series, 'failed', `${series}-changed`),
    },
  };
}
