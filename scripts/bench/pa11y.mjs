import {existsSync, mkdirSync, writeFileSync} from 'node:fs';
import {createRequire} from 'node:module';
import {availableParallelism} from 'node:os';
import {join, resolve} from 'node:path';
import {fail, root, succeeds} from '../support/project.mjs';
import {measure, readJson} from './timing.mjs';

/**
 * @typedef {import('./timing.mjs').Side} Side
 *
 * @typedef {object} Given
 * @property {{path: string, sandbox: boolean}} browser
 * @property {string[]} urls
 * @property {string} scratch
 * @property {string | undefined} folder
 * @property {number | undefined} concurrency
 */

const version = '4.1.1';
const cache = join(root, 'node_modules/.cache', `pa11y-ci-${version}`);
/** The second says that the pages have faults. */
const exitCodes = [0, 2];

export const pa11yEngines = ['axe', 'htmlcs'];

/** The sides of pa11y and pa11y-ci, with dropkerb's browser, window and rules. */
export class Pa11y {
  #given;
  /** @type {Promise<Side> | undefined} */
  #best;

  /** @param {Given} given */
  constructor(given) {
    this.#given = given;
  }

  /** pa11y-ci on all the pages. */
  atItsBest() {
    this.#best ??= this.#findBest();
    return this.#best;
  }

  /**
   * @param {string} url
   * @returns {Side}
   */
  onePage(url) {
    return {
      name: 'pa11y',
      args: [this.#path('pa11y/bin/pa11y.js'), '--config', 'config.json', url],
      files: {'config.json': this.#settings()},
      exitCodes,
    };
  }

  async #findBest() {
    const {concurrency, scratch} = this.#given;
    if (concurrency) return this.#allPages(concurrency);
    const trials = [];
    for (const perCore of [1, 2, 4, 8]) {
      const side = this.#allPages(perCore * availableParallelism());
      const seconds = await measure(side, scratch).catch(error => console.error(error.message));
      if (seconds) trials.push({side, wall: seconds.wall});
    }
    const [best] = trials.sort((one, other) => one.wall - other.wall);
    return best?.side ?? fail('pa11y-ci did not finish at any concurrency.');
  }

  /**
   * @param {number} concurrency
   * @returns {Side}
   */
  #allPages(concurrency) {
    const {urls} = this.#given;
    // Pages that are given as strings share one settings object, and close each other's contexts.
    const config = {defaults: {...this.#settings(), concurrency}, urls: urls.map(url => ({url}))};
    return {
      name: `pa11y-ci ${version}, ${concurrency} at once`,
      args: [this.#path('pa11y-ci/bin/pa11y-ci.js'), '--config', 'config.json', '--json'],
      files: {'config.json': config},
      exitCodes,
      shortfall: folder => {
        /** @type {{results: Record<string, {code?: string, message: string}[]>}} */
        const {results} = readJson(folder, 'stdout');
        const lost = urls.find(url => !results[url]?.every(issue => issue.code));
        return lost && `${lost}: ${results[lost]?.[0]?.message ?? 'no result'}`;
      },
    };
  }

  #settings() {
    const {path, sandbox} = this.#given.browser;
    /** @type {typeof import('axe-core')} */
    const axe = createRequire(this.#path('pa11y/package.json'))('axe-core');
    return {
      runners: pa11yEngines,
      standard: 'WCAG2AA',
      // pa11y adds axe's best practices to any level, and dropkerb does not.
      ignore: axe.getRules(['best-practice']).map(({ruleId}) => ruleId),
      viewport: {width: 1920, height: 1080},
      timeout: 120_000,
      chromeLaunchConfig: {executablePath: path, args: sandbox ? [] : ['--no-sandbox']},
    };
  }

  /** @param {string} file In a package. */
  #path(file) {
    const {folder} = this.#given;
    const path = resolve(folder ?? cache, 'node_modules', file);
    if (existsSync(path)) return path;
    if (folder) fail(`${path} does not exist. In ${folder}, run: npm install pa11y-ci@${version}`);
    mkdirSync(cache, {recursive: true});
    writeFileSync(join(cache, 'package.json'), '{}');
    const install = `npm install pa11y-ci@${version} --prefix . --ignore-scripts --no-audit`;
    if (!succeeds([install], {shell: true, cwd: cache})) fail('pa11y-ci could not be installed.');
    return path;
  }
}
