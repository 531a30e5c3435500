import {Fault} from '../model/errors.js';
import type {Auth} from '../model/job/access.js';
import type {Act} from '../model/job/acts.js';
import type {Job} from '../model/job/job.js';
import {movedUrl} from '../model/job/moved.js';
import {originOf} from '../system/network/origins.js';

/** A copy of the job in which every address of its target's origin lies under `base`. */
export function moveJob(original: Job, base: URL): Job {
  const job = structuredClone(original);
  const target = job.target.url ?? '';
  if (!target.startsWith('http')) {
    throw new Fault('usage', 'It tests a file, so it has no origin for --base-url to replace.');
  }
  const home = new URL(target);
  const prefix = base.pathname.replace(/\/+$/, '');
  if (job.moved) throw new Fault('usage', 'It has been moved already. Give the original job.');
  job.moved = {from: home.origin, to: base.origin + prefix};
  const move = (address: string): string => movedUrl(job, address);
  // A pattern that starts with a slash is a path on the job's origin.
  const moveGlob = (glob: string): string => (glob.startsWith('/') ? prefix + glob : move(glob));

  for (const owner of [job.target, job.login]) if (owner?.url) owner.url = move(owner.url);
  for (const act of [...job.acts, ...(job.login?.acts ?? [])]) moveAct(act, move);
  for (const waiver of job.waivers ?? []) if (waiver.url) waiver.url = moveGlob(waiver.url);
  if (job.urls) job.urls = job.urls.map(move);
  if (job.sitemap) job.sitemap = move(job.sitemap);
  for (const rule of ['include', 'exclude', 'follow'] as const) {
    if (job.crawl?.[rule]) job.crawl[rule] = job.crawl[rule].map(moveGlob);
  }
  if (job.auth?.storageState) moveState(job.auth.storageState, home, base);
  return job;
}

function moveAct(act: Act, move: (address: string) => string): void {
  if (act.type === 'url' || (act.type === 'wait' && act.what === 'url'))
    act.which = move(act.which);
  if (act.type !== 'launch' && act.type !== 'test') return;
  for (const target of [act.target, act.type === 'test' ? act.launch?.target : undefined]) {
    if (target?.url) target.url = move(target.url);
  }
}

/** The rest of `auth` names no origin, and follows the target by itself. */
function moveState(
  {cookies, origins}: NonNullable<Auth['storageState']>,
  home: URL,
  base: URL,
): void {
  for (const stored of origins) {
    if (originOf(stored.origin) === home.origin) stored.origin = base.origin;
  }
  for (const cookie of cookies) {
    const isOwn = `.${home.hostname}`.endsWith(`.${cookie.domain.replace(/^\./, '')}`);
    if (isOwn) cookie.domain = base.hostname;
  }
}
