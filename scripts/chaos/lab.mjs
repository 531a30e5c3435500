import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {appendFileSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {setTimeout as sleep} from 'node:timers/promises';
import {root} from '../support/project.mjs';
import {Processes, signalAll} from './processes.mjs';
import {Share} from './share.mjs';
import {startSite} from './site.mjs';

/**
 * @typedef {object} Plan
 * @property {number} seed
 * @property {number} jobs
 * @property {number} faults
 * @property {number} workers
 * @property {number} seconds How long an outage or a measurement lasts.
 * @property {number} lease In seconds.
 * @property {boolean} mayMount
 */
/** @typedef {import('node:child_process').ChildProcess} Child */

const patienceMs = 180_000;

/** One scenario's folders, site and processes. All are cleared away at its end. */
export class Lab {
  dir = mkdtempSync(join(tmpdir(), 'dropkerb-chaos-'));
  /** Where the shares really lie. */
  disk = join(this.dir, 'disk');
  temp = join(this.dir, 'temp');
  log = join(this.dir, 'workers.log');
  processes = new Processes(`TMPDIR=${this.temp}`);
  /** @type {Map<string, string>} Each job's text, by id. */
  dropped = new Map();
  /** @type {string[]} */
  breaches = [];
  /** @type {(() => unknown)[]} Run last to first. */
  cleanUps = [];
  /** @type {Set<Child>} */
  children = new Set();

  /**
   * Gives the breaches. If there are any, the folders and the workers' log are kept.
   * @param {Plan} plan
   * @param {(lab: Lab) => Promise<void>} scenario
   */
  static async host(plan, scenario) {
    const lab = new Lab(plan, await startSite());
    const interrupt = () => lab.#clear().then(() => process.exit(130));
    process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
    await scenario(lab).catch(error => lab.breaches.push(String(error)));
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
    await lab.#clear();
    return lab.breaches;
  }

  /**
   * @param {Plan} plan
   * @param {Awaited<ReturnType<typeof startSite>>} site
   */
  constructor(plan, site) {
    this.plan = plan;
    this.site = site;
    mkdirSync(this.temp);
  }

  /** @param {boolean} wantsMounts */
  openShares(wantsMounts) {
    const share = (/** @type {string} */ name) =>
      new Share(join(this.disk, name), join(this.dir, name));
    const shares = {jobs: share('jobs'), reports: share('reports')};
    for (const each of Object.values(shares)) {
      each.attach(wantsMounts && this.plan.mayMount);
      this.cleanUps.push(() => each.detach());
    }
    if (wantsMounts) this.say(shares.jobs.isMounted ? 'on bindfs' : 'bindfs is left out here');
    return shares;
  }

  /**
   * Writes jobs behind the mount.
   * @param {number} count
   * @param {object} [more] Further properties of each.
   */
  drop(count, more) {
    const todo = join(this.disk, 'jobs/todo');
    mkdirSync(todo, {recursive: true});
    for (let left = count; left > 0; left--) {
      const id = `job-${String(this.dropped.size).padStart(5, '0')}`;
      const text = JSON.stringify({...this.site.job(id), ...more});
      appendFileSync(join(todo, `${id}.json`), text);
      this.dropped.set(id, text);
    }
  }

  /** @param {string} folder Its visible names are listed, behind the mount. */
  list(folder) {
    const path = join(this.disk, folder);
    return existsSync(path) ? readdirSync(path).filter(name => !name.startsWith('.')) : [];
  }

  get settled() {
    return this.list('jobs/done').length + this.list('jobs/failed').length / 2;
  }

  /** @param {string[]} args Of `dropkerb`. */
  start(...args) {
    const own = {JOBDIR: 'jobs', REPORTDIR: 'reports', XDG_STATE_HOME: join(this.dir, 'state')};
    const env = {...process.env, ...own, TMPDIR: this.temp};
    const child = spawn(process.execPath, [join(root, 'dist/cli/main.js'), ...args], {
      cwd: this.dir,
      env,
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', text => appendFileSync(this.log, `[${child.pid}] ${text}`));
    }
    this.children.add(child);
    return child.on('exit', () => this.children.delete(child));
  }

  /** @param {NodeJS.Signals} signal */
  async stopAll(signal) {
    this.processes.list();
    const ends = [...this.children].map(child => child.kill(signal) && once(child, 'exit'));
    await Promise.race([Promise.all(ends), sleep(patienceMs, undefined, {ref: false})]);
  }

  /** @param {number} count Waits until so many jobs have ended, for as long as some keep ending. */
  async untilSettled(count = this.dropped.size) {
    for (let before = this.settled; before < count; before = this.settled) {
      await this.until(() => this.settled > before, `work stands still after ${before} jobs`, 200);
    }
  }

  /**
   * @param {() => unknown} condition
   * @param {string} otherwise
   */
  async until(condition, otherwise, everyMs = 20) {
    for (const start = performance.now(); !condition(); await sleep(everyMs)) {
      if (performance.now() - start > patienceMs) throw new Error(otherwise);
    }
  }

  /**
   * @param {unknown} condition
   * @param {string} breach
   */
  expect(condition, breach) {
    if (!condition) this.breaches.push(breach);
  }

  /** @param {string} line */
  say(line) {
    console.log(`  ${line}`);
  }

  async #clear() {
    signalAll(this.processes.list(), 'SIGKILL');
    this.site.close();
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
    if (this.breaches.length > 0) this.say(`kept for a look: ${this.dir}`);
    else rmSync(this.dir, {recursive: true, force: true, maxRetries: 5});
  }
}
