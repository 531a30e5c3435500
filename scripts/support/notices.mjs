import {readdirSync, readFileSync} from 'node:fs';
import {join} from 'node:path';

/**
 * The licence notices of the packages that some bundles hold.
 * @param {string[]} inputs The paths of the bundled files.
 */
export function noticesOf(inputs) {
  const folders = inputs.flatMap(path => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const notices = new Set([...new Set(folders)].sort().map(noticeOf));
  return `${['The scripts in this folder hold code from these packages.', ...notices].join('\n\n---\n\n')}\n`;
}

/** @param {string} folder */
function noticeOf(folder) {
  const read = (/** @type {string} */ file) => readFileSync(join(folder, file), 'utf8').trim();
  const {name, version, license} = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter(file => /^(licen[cs]e|notice)/i.test(file))
    .map(read);
  if (texts.length > 0) return [`${name} ${version}`, ...texts].join('\n\n');
  if (!name.startsWith('@siteimprove/alfa-') || license !== 'MIT')
    throw new Error(`${name} is bundled, and has no licence file to go with it.`);
  // Alfa's packages leave out the notice that its repository has. Its terms are the same as ours.
  const terms = readFileSync('LICENSE', 'utf8')
    .replace(/^.*(?=Permission is)/s, '')
    .trim();
  return `@siteimprove/alfa-* ${version}\n\nCopyright © 2017-2018 Siteimprove A/S\n\n${terms}`;
}
