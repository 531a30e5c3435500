import type {Job} from './job.js';

/** The URLs that the job itself names. */
export function namedUrls(job: Job): string[] {
  const ofActs = [...job.acts, ...(job.login?.acts ?? [])].map(act => {
    if (act.type === 'url') return act.which;
    if (act.type === 'launch') return act.target?.url;
    return act.type === 'test' ? (act.launch?.target ?? act.target)?.url : undefined;
  });
  return [job.target.url, job.login?.url, ...ofActs].filter(url => url !== undefined);
}
