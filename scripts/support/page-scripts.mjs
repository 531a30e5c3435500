// A page script is a `*.page.ts` file with a default export. Each becomes a bundle in dist/page.
import {readdirSync, readFileSync} from 'node:fs';
import {basename, dirname, join} from 'node:path';
import {fail} from './project.mjs';

/**
 * A script has its file's name, and an engine's `scan.page.ts` has its folder's.
 * @returns {Record<string, string>} The scripts' paths, by name.
 */
export function findPageScripts() {
  /** @type {Record<string, string>} */
  const scripts = {};
  for (const file of readdirSync('src', {recursive: true, encoding: 'utf8'})) {
    const path = join('src', file);
    if (!path.endsWith('.page.ts') || !/^export default /m.test(readFileSync(path, 'utf8')))
      continue;
    const stem = basename(path, '.page.ts');
    // A rule's check is a part of its engine's script.
    if (stem === 'check') continue;
    const name = stem === 'scan' ? basename(dirname(path)) : stem;
    if (scripts[name]) fail(`Two page scripts are named ${name}: ${scripts[name]} and ${path}.`);
    scripts[name] = path;
  }
  return scripts;
}
