import {statSync} from 'node:fs';
import {join, relative, resolve} from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';
import {Fault} from '../model/errors.js';
import {shortHash} from '../system/names.js';

const localHost =
  /^(?:(?:[\w-]+\.)*localhost|\d+(?:\.\d+){3}|\[[\da-f:]+\]|[\w-]+(?=:\d))(?=$|[:/?#])/i;
const publicHost = /^[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+(?=$|:\d|[/?#])/u;
const fileEnding = /\.(?:[xs]?html?|svg|php|json|txt|pdf)$/i;

/** The URL that the user means by a URL, a path or a bare host. */
export function toUrl(typed: string, cwd: string): string {
  const text = typed.trim();
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(text)) return text;
  const path = resolve(cwd, text);
  const file = text && [path, join(path, 'index.html')].find(isFile);
  if (file && /\.json$/i.test(file)) {
    throw new Fault('usage', `${text} is a job file, not a page. Use "dropkerb run".`);
  }
  if (file) return pathToFileURL(file).href;
  if (localHost.test(text)) return `http://${text}`;
  const host = publicHost.exec(text)?.[0];
  if (host && !fileEnding.test(host)) return `https://${text}`;
  throw new Fault(
    'usage',
    `"${text}" is not a URL, a file, or a folder with an index.html. ` +
      'Give a URL such as https://example.org/, or the path of a page.',
  );
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** A readable id. It gains a hash where two pages could otherwise share it, and so their history. */
export function idOfUrl(url: string, cwd: string): string {
  const address = addressOf(url, cwd);
  const id = address.replace(/[^a-z\d.-]+/gi, '_').replace(/^[._]+/, '');
  const isExact = /^[a-z\d][a-z\d.-]*(:\d+)?(\/[a-z\d.-]+)*$/.test(address) && id.length <= 60;
  return isExact ? id : `${id.slice(0, 60)}-${shortHash(address, 6)}`;
}

function addressOf(url: string, cwd: string): string {
  // A file goes by its place in the project, so that its id is the same in every checkout.
  if (url.startsWith(`${pathToFileURL(cwd).href}/`) && !/[?#]|%2f|%5c/i.test(url)) {
    return relative(cwd, fileURLToPath(url)).replaceAll('\\', '/');
  }
  const normal = URL.canParse(url) ? new URL(url) : undefined;
  return normal
    ? `${normal.host}${normal.pathname}${normal.search}${normal.hash}`.replace(/\/$/, '')
    : 'page';
}
