import {Cron} from 'croner';
import type {Job} from '../model/job/job.js';
import {type Problem, problemAt} from './problem.js';

/** The first tick after a moment, in epoch milliseconds, or infinity if there is none. */
export function tickAfter(
  {schedule = '', timeZone = 'UTC'}: Pick<Job, 'schedule' | 'timeZone'>,
  moment: number,
): number {
  const cron = new Cron(schedule, {timezone: timeZone, mode: '5-or-6-parts'});
  return cron.nextRun(new Date(moment))?.getTime() ?? Number.POSITIVE_INFINITY;
}

export function checkSchedule(schedule: string): Problem[] {
  const fix =
    'Write minute, hour, day of the month, month and day of the week: "30 2 * * *" is 02:30 daily.';
  const malformed = [problemAt(['schedule'], 'is not a cron expression', fix)];
  // The library would take a text with a colon for a single date.
  if (schedule.includes(':') || schedule.length > 500) return malformed;
  try {
    if (Number.isFinite(tickAfter({schedule}, Date.now()))) return [];
    return [problemAt(['schedule'], 'names a day that never comes', fix)];
  } catch {
    return malformed;
  }
}
