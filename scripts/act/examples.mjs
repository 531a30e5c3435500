// Reads and serves a folder of the W3C's ACT rule examples.
import {once} from 'node:events';
import {readdirSync, readFileSync} from 'node:fs';
import {createServer} from 'node:http';
import {join, posix, sep} from 'node:path';
import sirv from 'sirv';
import {fail} from '../support/project.mjs';

/**
 * @typedef {object} Example
 * @property {string} rule
 * @property {string} ruleName
 * @property {boolean} approved
 * @property {string[]} criteria Those that the rule says are needed for conformance.
 * @property {'passed' | 'failed' | 'inapplicable'} expected
 * @property {string} title
 * @property {string} path From the site's root.
 */

/**
 * @param {string} folder
 * @returns {Example[]}
 */
export function readExamples(folder) {
  const index = filesIn(folder).find(path => posix.basename(path) === 'testcases.json');
  if (!index) fail(`There is no testcases.json in ${folder}, or below it.`);
  /** @type {{testcases: Record<string, any>[]}} */
  const {testcases} = JSON.parse(readFileSync(join(folder, index), 'utf8'));
  return testcases.map(testcase => ({
    rule: testcase.ruleId,
    ruleName: testcase.ruleName,
    approved: testcase.approved === true,
    criteria: Object.entries(testcase.ruleAccessibilityRequirements ?? {})
      .filter(([key, {forConformance}]) => /^wcag2\d:/.test(key) && forConformance)
      .map(([key]) => key.replace(/.*:/, '')),
    expected: testcase.expected,
    title: testcase.testcaseTitle,
    path: posix.join('/', posix.dirname(index), testcase.relativePath),
  }));
}

/**
 * Serves the folder on loopback.
 * @param {string} folder
 * @returns {Promise<{origin: string, otherHosts: string[], close: () => void}>}
 */
export async function serveExamples(folder) {
  const server = createServer(sirv(folder)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const {port} = /** @type {import('node:net').AddressInfo} */ (server.address());
  const hosts = filesIn(folder)
    .filter(path => /\.(html|svg|xml|js|css)$/.test(path))
    .flatMap(path => readFileSync(join(folder, path), 'utf8').match(hostInUrl) ?? []);
  return {
    origin: `http://127.0.0.1:${port}`,
    otherHosts: [...new Set(hosts.map(host => host.toLowerCase()))],
    close: () => server.close().closeAllConnections(),
  };
}

const hostInUrl = /(?<=\/\/)[a-z\d-]+(\.[a-z\d-]+)*\.[a-z]{2,}/gi;

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(folder, {recursive: true, encoding: 'utf8'}).map(path =>
    path.replaceAll(sep, '/'),
  );
}
