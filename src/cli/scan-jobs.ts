import {describeProblem, type Problem} from '../intake/problem.js';
import {checkJob} from '../intake/read-job.js';
import {Fault} from '../model/errors.js';
import type {ListedJob} from '../sources/list-source.js';
import type {ScanFlags} from './scan-flags.js';
import {idOfUrl} from './scan-target.js';

/** The flag that sets each property, so that a fault is told in the user's own terms. */
const flagOf: Record<string, string> = {
  engines: '--engines',
  formats: '--format',
  browserID: '--browser',
  standard: '--standard',
  isolation: '--isolation',
  'device.id': '--device',
  'device.windowOptions.viewport': '--viewport',
  'navigation.waitUntil': '--wait-until',
  'navigation.timeout': '--timeout',
  'execution.quality.a11y.mode': '--a11y',
  'execution.quality.a11y.level': '--level',
  'execution.quality.vitals.mode': '--vitals',
};

export async function scanJobs(urls: string[], flags: ScanFlags): Promise<ListedJob[]> {
  const jobs: ListedJob[] = [];
  for (const url of urls) {
    const own = idOfUrl(url, process.cwd());
    const id = flags.id && urls.length > 1 ? `${flags.id}-${own}` : (flags.id ?? own);
    const reading = await checkJob({id, url, ...propertiesOf(flags)});
    if (!reading.job) throw new Fault('usage', reading.problems.map(inTermsOfFlags).join('\n'));
    const warnings = reading.warnings.map(inTermsOfFlags);
    jobs.push({name: id, payload: {kind: 'job', job: reading.job, warnings}});
  }
  return jobs;
}

function propertiesOf(flags: ScanFlags): object {
  const {engines, viewport, waitUntil, timeout, level, maxSerious, maxTotal} = flags;
  return {
    engines: engines?.join().toLowerCase() === 'all' ? 'all' : engines,
    formats: flags.format,
    browserID: flags.browser,
    standard: flags.standard,
    isolation: flags.isolation,
    scroll: flags.scroll,
    strict: flags.strict,
    device: {id: flags.device, windowOptions: viewport && {viewport}},
    navigation: waitUntil || timeout ? {waitUntil, timeout} : undefined,
    execution: {
      quality: {
        a11y: {mode: flags.a11y, level, maxSerious, maxTotal},
        vitals: {mode: flags.vitals},
      },
    },
  };
}

function inTermsOfFlags(problem: Problem): string {
  const path = problem.path.join('.');
  const flag = Object.entries(flagOf).find(([property]) => path.startsWith(property))?.[1];
  return describeProblem(problem, flag);
}
