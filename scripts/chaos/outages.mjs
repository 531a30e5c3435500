import {once} from 'node:events';
import {appendFileSync, readdirSync, readFileSync, rmSync} from 'node:fs';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {finish} from './checks.mjs';
import {mountSmallDisk, remount} from './share.mjs';

/** @typedef {import('./lab.mjs').Lab} Lab */

/** @param {Lab} lab The disk fills up under working watchers, and later turns read-only. */
export async function fullDisk(lab) {
  const disk = lab.plan.mayMount ? mountSmallDisk(lab.disk) : undefined;
  if (!disk) return lab.say('left out here: only root can mount a small disk');
  lab.cleanUps.push(disk.unmount);
  lab.openShares(false);
  startWatchers(lab);
  const ballast = join(lab.disk, 'ballast');

  await outage(lab, 'the disk was full', {
    begin: () => fill(ballast),
    // What a failed job frees is taken too, as it would be by whatever filled the disk.
    meanwhile: () => fill(ballast),
    end: () => rmSync(ballast),
  });
  await outage(lab, 'the disk was read-only', {
    begin: () => lab.until(() => remount(lab.disk, 'ro'), 'the disk stays writable'),
    end: () => remount(lab.disk, 'rw'),
  });
  await finish(lab);
}

/** @param {Lab} lab Both shares go, then each alone. Commands also start while they are away. */
export async function mountGone(lab) {
  const {jobs, reports} = lab.openShares(true);
  const {isMounted} = jobs;
  startWatchers(lab);
  const cases = {'both shares': [jobs, reports], 'the reports': [reports], 'the jobs': [jobs]};
  for (const [name, shares] of Object.entries(cases)) {
    await outage(lab, `${name} were gone`, {
      async begin() {
        for (const share of shares) share.detach();
        // To a new process, only a real mount point differs from a folder that it should fill.
        if (!isMounted) return;
        const [code] = await once(lab.start('watch', '--drain'), 'exit');
        lab.expect(code === 3, `a drain ended with ${code} while ${name} were gone`);
      },
      end() {
        for (const share of shares) {
          const written = readdirSync(share.point);
          lab.expect(written.length === 0, `the bare ${share.point} was given ${written}`);
          share.attach(isMounted);
        }
      },
    });
  }
  await finish(lab);
}

/** @param {Lab} lab */
function startWatchers(lab) {
  for (const _ of [1, 2]) lab.start('watch', '--concurrency', '2', '--lease', `${lab.plan.lease}`);
}

/**
 * Strikes while jobs are in work, and waits for the same workers to finish them all afterwards.
 * @param {Lab} lab
 * @param {string} what
 * @param {{begin(): unknown, meanwhile?(): unknown, end(): unknown}} fault
 */
async function outage(lab, what, {begin, meanwhile, end}) {
  const complaints = () => readFileSync(lab.log, 'utf8').split('cannot work now').length;
  const before = lab.dropped.size;
  lab.drop(Math.min(Math.ceil(lab.plan.jobs / 2), 30));
  await lab.untilSettled(before + 1);
  await lab.until(() => lab.site.visits.size > lab.settled, 'no job is in work');
  const heard = complaints();
  await begin();
  const upkeep = setInterval(() => meanwhile?.(), 200);
  const told = lab.until(() => complaints() > heard, `nobody said that ${what}`);
  await Promise.all([told, sleep(lab.plan.seconds * 1000)]).finally(() => clearInterval(upkeep));
  const waiting = lab.dropped.size - lab.settled;
  await end();
  const endedAt = performance.now();
  await lab.untilSettled(lab.dropped.size - waiting + Math.min(waiting, 1));
  const delay = ((performance.now() - endedAt) / 1000).toFixed(1);
  lab.say(
    `${what} for ${lab.plan.seconds} s with ${waiting} jobs left; the next ended ${delay} s later`,
  );
  await lab.untilSettled();
}

/** @param {string} path */
function fill(path) {
  try {
    for (;;) appendFileSync(path, Buffer.alloc(2 ** 20));
  } catch {
    // The disk is full.
  }
}
