import {randomUUID} from 'node:crypto';
import {readFileSync} from 'node:fs';
import type {CoreApi} from '../../model/page/core-api.js';
import {packagePath} from '../../system/package.js';

/** Code that runs in pages: a bundle of `src/page/scripts`, after the engine files that it drives. */
export interface PageScript<Api> {
  /** The bundle's name, and that of its isolated world. */
  name: string;
  /** Paths of third-party browser files. */
  vendor?: string[];
  /** A bundle that runs before those files, to prepare the world for them. */
  prelude?: string;
  /** Never set: it ties the script to the type of its default export. */
  api?: Api;
}

/** A page script's API as Node calls it. Only JSON crosses. */
export type Remote<Api> = {
  [Method in keyof Api]: Api[Method] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export const coreScript: PageScript<CoreApi> = {name: 'core'};

const channel = `dropkerb-${randomUUID()}`;
const sources = new Map<string, string>();

/** The expression that gives a script's API once it is installed in a world. */
export function apiExpression(script: PageScript<unknown>): string {
  return `globalThis[Symbol.for("${channel}-${script.name}")]`;
}

/** Has the core script note the elements that are there, just before an engine looks at them. */
export const scanNotice = `dispatchEvent(new Event("${channel}-scan"))`;

export function readBundle(name: string): string {
  return readFileSync(packagePath(`dist/page/${name}.js`), 'utf8');
}

/** The expression that gives a script's API, setting it up at need; nothing if it is not defined. */
export function setUpExpression(script: PageScript<unknown>): string {
  return `(${apiExpression(script)} ??= ${makerExpression(script)}?.())`;
}

export function installExpression(script: PageScript<unknown>): string {
  return `${definitionOf(script)};void ${setUpExpression(script)}`;
}

/**
 * The source that defines a script without running it. The module names are shadowed so that an
 * engine does not register with a page's AMD loader, and `console` so that it adds nothing to the
 * page's log. The parentheses have V8 compile the function at once, rather than parse it twice.
 */
export function definitionOf(script: PageScript<unknown>): string {
  const {name, vendor = [], prelude} = script;
  const key = [name, ...vendor].join('\n');
  let source = sources.get(key);
  if (source === undefined) {
    source = [
      `void (${makerExpression(script)} = (function () {`,
      `var define, module, exports, pageChannel = "${channel}"`,
      'var console = new Proxy({}, {get: () => () => {}})',
      prelude ? readBundle(prelude) : '',
      ...vendor.map(path => readFileSync(path, 'utf8')),
      readBundle(name),
      'return pageScript.default}))',
    ].join('\n;');
    sources.set(key, source);
  }
  return source;
}

function makerExpression({name}: PageScript<unknown>): string {
  return `globalThis[Symbol.for("${channel}-${name}-maker")]`;
}
