import {once} from 'node:events';
import {mkdirSync, readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';

/** @typedef {import('./lab.mjs').Lab} Lab */

const mostGrowth = 1.2;

/** @param {Lab} lab Jobs are timed beside no stored runs, many of their series, and many series. */
export async function archive(lab) {
  lab.openShares(false);
  const count = lab.plan.jobs * 10;
  const bare = await costOfJob(lab, 'no stored runs');
  /** @type {Record<string, (n: number) => string>} */
  const cases = {'in one series': () => 'one', 'in as many series': n => `series-${n}`};
  for (const [name, seriesOf] of Object.entries(cases)) {
    store(lab, count, seriesOf);
    const cost = await costOfJob(lab, `${count} runs ${name}`);
    lab.expect(cost <= bare * mostGrowth, `with runs ${name}, a job costs ${cost} ms, not ${bare}`);
  }
}

/**
 * In milliseconds of CPU time, the browser's included, once the watcher is warm.
 * @param {Lab} lab
 * @param {string} what
 */
async function costOfJob(lab, what) {
  const jobs = Math.ceil(lab.plan.jobs / 10);
  await secondsOf(lab, 'watch', '--drain');
  lab.start('watch');
  lab.drop(Math.ceil(jobs / 5), {series: 'one'});
  await lab.untilSettled();
  await sleep(1000);
  const before = lab.processes.cpuSeconds();
  lab.drop(jobs, {series: 'one'});
  await lab.untilSettled();
  const cost = Math.round(((lab.processes.cpuSeconds() - before) * 1000) / jobs);
  await lab.stopAll('SIGTERM');
  const [status, index] = [
    await secondsOf(lab, 'status'),
    await secondsOf(lab, 'watch', '--drain'),
  ];
  lab.say(`${what}: ${cost} ms a job; status takes ${status} s, and an idle drain ${index} s`);
  return cost;
}

/**
 * @param {Lab} lab
 * @param {string[]} args
 */
async function secondsOf(lab, ...args) {
  const startedAt = performance.now();
  await once(lab.start(...args), 'exit');
  return ((performance.now() - startedAt) / 1000).toFixed(1);
}

/**
 * Stores older copies of a real run's summary, which is all that is read of them.
 * @param {Lab} lab
 * @param {number} count
 * @param {(n: number) => string} seriesOf
 */
function store(lab, count, seriesOf) {
  const runs = join(lab.disk, 'reports/runs');
  const newest = lab.list('reports/runs/one').at(-1) ?? '';
  const summary = JSON.parse(readFileSync(join(runs, 'one', newest, 'summary.json'), 'utf8'));
  for (let n = 0; n < count; n++) {
    const [series, runId] = [seriesOf(n), `200101T000000-000-${String(n).padStart(6, '0')}`];
    mkdirSync(join(runs, series, runId), {recursive: true});
    writeFileSync(
      join(runs, series, runId, 'summary.json'),
      JSON.stringify({...summary, series, runId}),
    );
  }
}
