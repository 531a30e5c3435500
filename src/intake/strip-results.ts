import type {Problem} from './problem.js';
import {fold} from './spelling.js';
import {type Draft, isObject} from './values.js';

const addedToJob = [
  'catalog',
  'checkpoints',
  'findings',
  'flow',
  'formatVersion',
  'idleWaivers',
  'images',
  'pages',
  'pictures',
  'run',
  'verdict',
  'verdictReasons',
];

const addedToAct = [
  'actualURL',
  'checkpoint',
  'data',
  'endTime',
  'expectationFailures',
  'expectations',
  'implied',
  'modality',
  'repeatOf',
  'result',
  'startTime',
];

/** Removes what a run adds, so that a stored report can run again and brings no results along. */
export function stripResults(draft: Draft, warnings: Problem[]): Draft {
  const removed = new Set<string>();
  const without = (object: Draft, keys: string[]): Draft => {
    for (const key of keys) if (Object.hasOwn(object, key)) removed.add(key);
    return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
  };
  // Outside a report, `quality` at this level is a misplaced setting, which must be refused.
  const isReport = 'formatVersion' in draft && 'verdict' in draft;
  const {jobData: _replaced, ...job} = without(
    draft,
    isReport ? [...addedToJob, 'quality'] : addedToJob,
  );
  for (const [key, acts] of Object.entries(job)) {
    if (fold(key) !== 'acts' || !Array.isArray(acts)) continue;
    job[key] = acts
      .filter(act => !(isReport && isAddedAct(act)))
      .map(act => (isObject(act) ? without(act, addedToAct) : act));
  }
  if (removed.size > 0) {
    const message = `These properties are left out, since a run writes them: ${[...removed].join(', ')}.`;
    warnings.push({message, path: []});
  }
  return job;
}

function isAddedAct(act: unknown): boolean {
  return isObject(act) && (act.implied === true || typeof act.repeatOf === 'number');
}
