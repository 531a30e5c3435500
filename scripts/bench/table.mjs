import {spawnSync} from 'node:child_process';
import {availableParallelism, cpus, totalmem, type} from 'node:os';

/**
 * @typedef {import('./timing.mjs').Seconds} Seconds
 * @typedef {Map<import('./timing.mjs').Side | undefined, Seconds>} Medians
 */

const headings = ['Work', 'dropkerb', 'Against', 'Its time', 'Throughput', 'Target'];

/**
 * @param {import('./rows.mjs').Row[]} rows
 * @param {Medians} medians
 * @param {{runs: number, latency: number, browser: string}} conditions
 * @returns {string} Markdown.
 */
export function tableOf(rows, medians, {runs, latency, browser}) {
  const lines = [headings, headings.map(() => '---'), ...rows.map(row => cellsOf(row, medians))];
  const hardware = [
    `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`,
    `${Math.round(totalmem() / 2 ** 30)} GB`,
    type(),
    `Node ${process.versions.node}`,
    spawnSync(browser, ['--version'], {encoding: 'utf8', timeout: 10_000}).stdout.trim() || browser,
  ];
  return [
    ...lines.map(cells => `| ${cells.join(' | ')} |`),
    '',
    `Whole processes, median of ${runs}, on loopback with ${latency} ms of added latency.`,
    `${hardware.join(', ')}.`,
  ].join('\n');
}

/**
 * @param {import('./rows.mjs').Row} row
 * @param {Medians} medians
 */
function cellsOf({work, ours, peer, scale = 1, times, seconds}, medians) {
  const [own, other] = [medians.get(ours), medians.get(peer)];
  if (!own) return [work, 'did not finish', '', '', '', ''];
  if (peer && !other) return [work, shown(own, 's'), peer.name, 'did not finish', '', ''];
  if (!peer || !other) {
    const target = seconds ? judged(`under ${seconds} s`, own.wall < seconds) : '';
    return [work, shown(own, 's'), '', '', '', target];
  }
  const wall = (other.wall * scale) / own.wall;
  const cpu = other.cpu && own.cpu && (other.cpu * scale) / own.cpu;
  const target = times ? judged(`${times} ×`, wall >= times) : '';
  return [work, shown(own, 's'), peer.name, shown(other, 's'), shown({wall, cpu}, '×'), target];
}

/**
 * @param {Seconds} figures
 * @param {string} unit
 */
function shown({wall, cpu}, unit) {
  const figure = (/** @type {number} */ value) => `${value.toFixed(value < 10 ? 2 : 1)} ${unit}`;
  return cpu ? `${figure(wall)} (CPU ${figure(cpu)})` : figure(wall);
}

/**
 * @param {string} target
 * @param {boolean} isMet
 */
function judged(target, isMet) {
  return `${target}: ${isMet ? 'met' : 'missed'}`;
}
