import {rmSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {checkNothingIsLeft, finish} from './checks.mjs';

/** @typedef {import('./lab.mjs').Lab} Lab */

const mostGrowth = 1.2;
const mostStartSeconds = 2;
const mostIdlePercent = 1;

/** @param {Lab} lab One watcher and its browser are weighed after each tenth of the jobs. */
export async function memory(lab) {
  lab.openShares(false);
  lab.start('watch');
  const weights = [];
  for (let tenth = 0; tenth < 10; tenth++) {
    lab.drop(Math.ceil(lab.plan.jobs / 5));
    await lab.untilSettled();
    // The last pages are still closing.
    await sleep(2000);
    weights.push(lab.processes.megabytes());
  }
  const growth = (weights.at(-1) ?? 0) / (weights[0] ?? 0);
  lab.say(`MB after each ${lab.dropped.size / 10} jobs: ${weights.join(', ')}`);
  lab.say(`the last is ${growth.toFixed(2)} times the first`);
  lab.expect(growth <= mostGrowth, `memory grew more than ${mostGrowth} times`);
  await finish(lab);
}

/** @param {Lab} lab A watcher starts before a long queue, of many series and then of one. */
export async function backlog(lab) {
  lab.openShares(false);
  const {visits} = lab.site;
  for (const [kind, more] of Object.entries({'many series': {}, 'one series': {series: 'one'}})) {
    for (const folder of ['todo', 'running']) {
      rmSync(join(lab.disk, 'jobs', folder), {recursive: true, force: true});
    }
    visits.clear();
    lab.drop(lab.plan.jobs * 10, more);
    const startedAt = performance.now();
    lab.start('watch');
    await lab.until(() => visits.size > 0, 'no job starts');
    const seconds = (performance.now() - startedAt) / 1000;
    lab.say(
      `${lab.plan.jobs * 10} of ${kind}: the first page is asked for at ${seconds.toFixed(2)} s`,
    );
    lab.expect(
      seconds <= mostStartSeconds,
      `the first job took over ${mostStartSeconds} s to start`,
    );
    await lab.stopAll('SIGTERM');
  }
  await checkNothingIsLeft(lab);
}

/** @param {Lab} lab A watcher that has done a job waits, with its browser open. */
export async function idle(lab) {
  lab.openShares(true);
  lab.drop(1);
  lab.start('watch');
  await lab.untilSettled();
  await sleep(lab.plan.seconds * 250);
  const before = lab.processes.cpuSeconds();
  await sleep(lab.plan.seconds * 1000);
  const percent = ((lab.processes.cpuSeconds() - before) / lab.plan.seconds) * 100;
  lab.say(`${percent.toFixed(2)}% of a core over ${lab.plan.seconds} s`);
  lab.expect(percent < mostIdlePercent, `an idle watcher uses over ${mostIdlePercent}% of a core`);
  await finish(lab);
}
