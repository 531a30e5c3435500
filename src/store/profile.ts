import type {Job} from '../model/job/job.js';
import {compareText} from '../model/text.js';
import {seriesOf} from '../model/time.js';
import {safeName, shortHash} from '../system/names.js';

const defaultProfile = 'chromium';

/** A job's browser and device, such as `firefox, 400x300`. Runs are compared within one profile. */
export function profileOf({browserID, device}: Pick<Job, 'browserID' | 'device'>): string {
  const {viewport, defaultBrowserType: _noEffect, ...others} = device.windowOptions ?? {};
  const options = Object.entries(others).sort(([one], [other]) => compareText(one, other));
  const parts = [
    browserID,
    device.id !== 'default' && device.id,
    viewport && `${viewport.width}x${viewport.height}`,
    ...options.map(([name, value]) => {
      const isBrief = typeof value !== 'object' && String(value).length <= 20;
      return `${name}=${isBrief ? value : shortHash(JSON.stringify(value))}`;
    }),
  ];
  return parts.filter(Boolean).join(', ');
}

/** Where a file of a job's series and profile lies in the baselines folder. */
export function seriesKeyOf(job: Job, fileName: string): string {
  const profile = profileOf(job);
  const steps = [job.suite ?? 'default', seriesOf(job)];
  if (profile !== defaultProfile) steps.push(profile.replaceAll(', ', ',').replaceAll(' ', '-'));
  return [...steps.map(safeName), fileName].join('/');
}

/** The same key without its profile. */
export function sharedKeyOf(key: string): string {
  const steps = key.split('/');
  return [...steps.slice(0, 2), steps.at(-1)].join('/');
}
