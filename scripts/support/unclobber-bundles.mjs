// Lets our page scripts read `form.id` or `document.body` whatever a page's elements are named.
import {readFileSync, writeFileSync} from 'node:fs';
import {importBuilt} from './project.mjs';

/** The guards themselves, and an engine, which is rewritten only for the pages that need it. */
const exempt = /\/(unclobbered|alfa)\.js$/;

/** @param {string[]} paths */
export async function unclobberBundles(paths) {
  /** @type {typeof import('../../src/browser/worlds/unclobber.js')} */
  const {unclobber} = await importBuilt('browser/worlds/unclobber.js');
  const names = new Set(['HTMLFormElement', 'Document', 'ShadowRoot'].flatMap(memberFinder()));
  // Of arrays it is read all the time, and of forms never.
  names.delete('length');
  for (const path of paths.filter(path => !exempt.test(path)))
    writeFileSync(path, unclobber(readFileSync(path, 'utf8'), {names, computed: false}));
}

/** Gives a function that lists an interface's members, as the compiler's DOM library has them. */
function memberFinder() {
  const compiler = `@typescript/typescript-${process.platform}-${process.arch}`;
  const library = readFileSync(`node_modules/${compiler}/lib/lib.dom.d.ts`, 'utf8');
  /** @type {(name: string) => string[]} */
  const membersOf = name => {
    const declaration = new RegExp(`^interface ${name}(?: extends (.*))? \\{$([^]*?)^\\}`, 'm');
    const [, parents, body = ''] = declaration.exec(library) ?? [];
    const own = body.match(/(?<=^ {4}(?:readonly |get )?)\w+(?=\??[:(<])/gm) ?? [];
    return [...own, ...(parents?.split(', ').flatMap(membersOf) ?? [])];
  };
  return membersOf;
}
