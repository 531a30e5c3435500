import {join} from 'node:path';
import {doJobSide, runSide} from './sides.mjs';
import {readJson} from './timing.mjs';

/** @type {Record<string, object>} What Testaro requires of these engines' acts. */
const required = {
  axe: {detailLevel: 2},
  ibm: {withItems: true},
  testaro: {withItems: true, stopOnFail: false},
};

/**
 * Testaro is too slow to be given every page. So one row has both sides on the same few, and
 * another sets its time for a page against ours over all the pages.
 * @param {import('./rows.mjs').Bench} bench
 * @param {string[]} engines
 * @param {number} times
 * @returns {import('./rows.mjs').Row[]}
 */
export function testaroRows({testaro, testaroPages, urls}, engines, times) {
  const named = engines.join(', ');
  if (!testaro) {
    console.error(`Without --testaro, the rows for ${named} are left out.`);
    return [];
  }
  const jobs = urls.map((url, position) => jobFor(`page-${position}`, url, engines));
  const few = spread(jobs, testaroPages);
  const name = `Testaro ${readJson(testaro, 'package.json').version}, ${few.length} jobs in turn`;
  const peer = {...doJobSide(name, few, join(testaro, 'run.js')), cwd: testaro};
  const rowOf = (/** @type {typeof jobs} */ some, /** @type {string} */ remark) => ({
    work: `${some.length} Testaro-format jobs, ${remark}; ${named}`,
    ours: runSide(
      `dropkerb run, ${some.length} jobs`,
      some.map(job => ({...job, anyPage: true})),
    ),
    peer,
    scale: some.length / few.length,
    times,
  });
  const same = rowOf(few, 'the same on both sides');
  return few.length === jobs.length ? [same] : [same, rowOf(jobs, 'by time per job')];
}

/**
 * The middle item of each of `count` equal parts.
 * @template T
 * @param {T[]} items
 * @param {number} count
 */
function spread(items, count) {
  const middles = Array.from({length: count}, (_, part) =>
    Math.floor(((part + 0.5) * items.length) / count),
  );
  return items.filter((_, position) => middles.includes(position));
}

/**
 * @param {string} id
 * @param {string} url
 * @param {string[]} engines
 */
function jobFor(id, url, engines) {
  return {
    id,
    what: 'Benchmark',
    strict: false,
    standard: 'only',
    device: {id: 'default', windowOptions: {viewport: {width: 1920, height: 1080}}},
    browserID: 'chromium',
    creationTimeStamp: '250101T0000',
    executionTimeStamp: '250101T0000',
    target: {url, what: 'Page'},
    sources: {},
    acts: engines.map(which => ({type: 'test', which, launch: {}, ...required[which]})),
  };
}
