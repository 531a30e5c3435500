import {filesOf, type PageScript, wrapped} from './page-script.js';

/** One rewriting serves all the names met so far, so that a crawl needs few. */
const rewritten = new Map<string, {names: Set<string>; files: string[]}>();

/** Rewriting an engine takes a while, and slows it, so only pages that need that get it. */
export async function unclobberedDefinitionOf(script: PageScript<unknown>): Promise<string> {
  const {unclobber} = await import('./unclobber.js');
  const {name, vendor = [], clobbered = []} = script;
  const key = [name, ...vendor].join('\n');
  let known = rewritten.get(key);
  if (!known || !clobbered.every(one => known?.names.has(one))) {
    const names = new Set([...(known?.names ?? []), ...clobbered]);
    known = {names, files: filesOf(script).map(file => unclobber(file, {names, computed: true}))};
    rewritten.set(key, known);
  }
  return wrapped(script, known.files);
}
