import {readdirSync, readFileSync} from 'node:fs';

/** @typedef {{pid: number, parent: number, group: number, ticks: number, startedAt: string}} Process */

const ticksPerSecond = 100;

/** The processes that one scenario has started, also those whose parent has died. */
export class Processes {
  #mark;
  /** @type {Set<string>} */
  #known = new Set();

  /** @param {string} mark Text that is in their environment, and in no other process's. */
  constructor(mark) {
    this.#mark = mark;
  }

  /** Chromium's helpers overwrite their environment, so they are known by their group's leader. */
  list() {
    const all = readdirSync('/proc').flatMap(name => (/^\d+$/.test(name) && read(name)) || []);
    const marked = all.filter(
      each => this.#known.has(identityOf(each)) || proc(each.pid, 'environ').includes(this.#mark),
    );
    const pids = new Set(marked.map(({pid}) => pid));
    const own = all.filter(({pid, group}) => pids.has(pid) || pids.has(group));
    this.#known = new Set(own.map(identityOf));
    return own;
  }

  /** @param {number | undefined} worker */
  browserOf(worker) {
    const own = this.list();
    const leader = own.find(
      ({pid, parent}) => parent === worker && commandOf(pid).includes('--user-data-dir'),
    );
    return own.filter(({group}) => group === leader?.pid);
  }

  /** Memory that processes share counts once. */
  megabytes() {
    const sizes = this.list().map(({pid}) => /^Pss: +(\d+)/m.exec(proc(pid, 'smaps_rollup'))?.[1]);
    return Math.round(sizes.reduce((sum, size) => sum + Number(size ?? 0), 0) / 1024);
  }

  cpuSeconds() {
    return this.list().reduce((sum, {ticks}) => sum + ticks, 0) / ticksPerSecond;
  }
}

/** @param {number} pid */
export function commandOf(pid) {
  return proc(pid, 'cmdline').replaceAll('\0', ' ');
}

/**
 * @param {Process[]} processes
 * @param {NodeJS.Signals} signal
 */
export function signalAll(processes, signal) {
  for (const {pid} of processes) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has just ended.
    }
  }
}

/** @param {Process} process Its id alone may come to be another's. */
function identityOf({pid, startedAt}) {
  return `${pid}@${startedAt}`;
}

/**
 * @param {string} pid
 * @returns {Process | undefined}
 */
function read(pid) {
  const fields = proc(pid, 'stat').replace(/.*\) /s, '').split(' ');
  const [state, parent, group] = fields;
  if (!state || state === 'Z') return undefined;
  return {
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    // Its own time, and that of its children that have ended.
    ticks: fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks), 0),
    startedAt: fields[19] ?? '',
  };
}

/**
 * @param {number | string} pid
 * @param {string} file
 */
function proc(pid, file) {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'latin1');
  } catch {
    return '';
  }
}
