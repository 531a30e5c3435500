import {grouped} from '../../model/wording.js';
import {jobFolders} from '../../sources/folder/layout.js';
import {listRecurring, type Schedule} from '../../sources/folder/recurring.js';
import {readQueueStatus, type WaitingJob} from '../../sources/folder/status.js';
import {readLastWorker} from '../../store/index-writer.js';
import {exitCodes} from '../exit-codes.js';
import {type FolderFlags, settingsFor} from '../settings.js';
import {say} from '../terminal.js';

const mostShown = 20;

const problems = {
  invalid: 'invalid; "dropkerb validate" says why',
  unreadable: 'cannot be read; it may still be being copied',
  shared: 'shared settings, which stay here',
};

export async function execute(flags: FolderFlags): Promise<number> {
  const {jobsDir, reportsDir} = settingsFor(flags);
  const {waiting, running, done, failed, ignored} = await readQueueStatus(jobsDir, mostShown);
  showList('Waiting', waiting.map(describeWaiting));
  showList(
    'Running',
    running.map(({name, worker, since, attempt}) => {
      const again = attempt > 1 ? `, attempt ${attempt}` : '';
      return `${name}: on ${worker} since ${moment(since)}${again}`;
    }),
  );
  say(['bold', 'Done'], `: ${grouped(done)}`);
  showList(
    'Failed',
    failed.map(({fileName, reason}) => {
      const [first = ''] = reason.split('\n');
      return first.startsWith(fileName) ? first : `${fileName}: ${first}`;
    }),
  );
  const {schedules, broken} = await listRecurring(jobFolders(jobsDir));
  const recurring = [
    ...broken.map(({reason}) => `Cannot run: ${reason.split('\n', 1)[0]}`),
    ...schedules.sort((one, other) => +one.nextAt - +other.nextAt).map(describeSchedule),
  ];
  if (recurring.length > 0) showList('Recurring', recurring);
  if (ignored.length > 0) showList('Ignored in todo, as no plain .json file', ignored);
  const last = await readLastWorker(reportsDir);
  say(
    last
      ? `A worker was last seen alive at ${moment(new Date(last.aliveAt))}: ${last.name}`
      : 'No worker has been seen here. "dropkerb watch" starts one.',
  );
  return exitCodes.passed;
}

function describeWaiting({name, dueAt, problem}: WaitingJob): string {
  if (problem) return `${name}: ${problems[problem]}`;
  return dueAt ? `${name}: due at ${moment(dueAt)}` : name;
}

function describeSchedule({name, nextAt, overdue}: Schedule): string {
  const state = overdue ? 'OVERDUE since' : +nextAt <= Date.now() ? 'due since' : 'next at';
  return `${name}: ${state} ${moment(nextAt)}`;
}

function showList(title: string, lines: string[]): void {
  say(['bold', title], `: ${grouped(lines.length)}`);
  for (const line of lines.slice(0, mostShown)) say(`  ${line}`);
  if (lines.length > mostShown) say(['dim', `  and ${grouped(lines.length - mostShown)} more`]);
}

function moment(date: Date): string {
  return `${date.toJSON()?.slice(0, 19).replace('T', ' ')} UTC`;
}
