import {createHash} from 'node:crypto';
import {setTimeout as sleep} from 'node:timers/promises';
import {signalAll} from './processes.mjs';

/** @typedef {import('./lab.mjs').Lab} Lab */
/** @typedef {{args: string[], child: import('./lab.mjs').Child, isPaused?: boolean}} Worker */
/**
 * Gives a promise of the fault's end, or nothing if this worker cannot suffer it now.
 * @typedef {(lab: Lab, worker: Worker, chance: number) => Promise<unknown> | undefined} Fault
 */

const faults = {
  /** @type {Fault} */
  'kill -9': (lab, worker) => {
    lab.processes.list();
    worker.child.kill('SIGKILL');
    worker.child = lab.start(...worker.args);
    return Promise.resolve();
  },
  /** @type {Fault} */
  pause: async (lab, worker, chance) => {
    worker.isPaused = worker.child.kill('SIGSTOP');
    // Most pauses outlast the lease, and some end just as it lapses.
    await sleep(lab.plan.lease * 1000 * (0.8 + 1.2 * chance));
    worker.child.kill('SIGCONT');
    worker.isPaused = false;
  },
  'browser kill': signalBrowser('SIGKILL'),
  'browser stop': signalBrowser('SIGSTOP'),
};
/** @type {(keyof typeof faults)[]} */
const round = [
  'kill -9',
  'browser kill',
  'pause',
  'kill -9',
  'pause',
  'browser kill',
  'browser stop',
];

/**
 * Spreads the plan's faults over the jobs. The seed decides whom each hits, and when.
 * @param {Lab} lab
 * @param {Worker[]} workers
 */
export async function inflictFaults(lab, workers) {
  const {seed, jobs, faults: count} = lab.plan;
  let draws = 0;
  const random = () =>
    createHash('sha256').update(`${seed}/${draws++}`).digest().readUInt32BE() / 2 ** 32;
  /** @type {Promise<unknown>[]} */
  const ends = [];
  /** @type {Map<string, number>} */
  const tally = new Map();
  for (let n = 0; n < count; n++) {
    const kind = round[n % round.length] ?? 'pause';
    await lab.untilSettled(Math.ceil(((n + random()) / count) * jobs * 0.9));
    await sleep(random() * 300);
    const [first, chance] = [Math.floor(random() * workers.length), random()];
    const inTurn = [...workers.slice(first), ...workers.slice(0, first)];
    const strike = (/** @type {Worker} */ worker) => {
      const end = worker.isPaused ? undefined : faults[kind](lab, worker, chance);
      return end && ends.push(end);
    };
    await lab.until(() => inTurn.some(strike), `no worker can suffer a ${kind}`, 200);
    tally.set(kind, (tally.get(kind) ?? 0) + 1);
  }
  await Promise.all(ends);
  lab.say(`${count} faults: ${[...tally].map(([kind, times]) => `${times} × ${kind}`).join(', ')}`);
}

/**
 * @param {NodeJS.Signals} signal
 * @returns {Fault}
 */
function signalBrowser(signal) {
  return (lab, {child}) => {
    const browser = lab.processes.browserOf(child.pid);
    signalAll(browser, signal);
    return browser.length > 0 ? Promise.resolve() : undefined;
  };
}
