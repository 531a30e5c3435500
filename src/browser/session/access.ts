import {lookup} from 'node:dns/promises';
import {realpath, stat} from 'node:fs/promises';
import {BlockList, isIPv6} from 'node:net';
import {isAbsolute, relative, resolve, sep} from 'node:path';
import {fileURLToPath, pathToFileURL} from 'node:url';
import type {Response} from 'playwright';
import {Fault} from '../../model/errors.js';
import type {Settings} from '../../model/settings.js';

// Cloud hosts serve their credentials from these addresses.
const linkLocal = new BlockList();
linkLocal.addSubnet('169.254.0.0', 16);
linkLocal.addSubnet('fe80::', 10, 'ipv6');

/** Chromium's rules that keep every request, a frame's and a redirect's too, from a link-local literal. */
export function hostResolverRules({allowHosts}: Settings): string {
  const refused = ['169.254.*', 'fe80:*', '::ffff:a9fe:*'].map(
    pattern => `MAP ${pattern} ~NOTFOUND`,
  );
  return [...refused, ...allowHosts.map(host => `EXCLUDE ${host}`)].join(', ');
}

/** Rejects if a response came from an address that a name led to, and that is not allowed. */
export async function assertMayHaveAnswered(
  response: Response | undefined,
  settings: Settings,
): Promise<void> {
  const server = await response?.serverAddr().catch(() => null);
  if (response && server?.ipAddress)
    assertMayReach(new URL(response.url()).hostname, server.ipAddress, settings);
}

/** The URL to give the browser: `file://a/b.html` is a path under the file root. */
export function resolveUrl(url: string, {fileRoot}: Settings): string {
  const [, path, suffix] = /^file:\/\/(?!\/|localhost\/|[a-z]:)([^?#]*)(.*)$/i.exec(url) ?? [];
  if (path === undefined || !fileRoot) return url;
  return `${pathToFileURL(resolve(fileRoot)).href.replace(/\/$/, '')}/${path}${suffix}`;
}

/** Rejects with `refused` unless the trust rules let a job open this URL. */
export async function assertMayOpen(url: string, settings: Settings): Promise<void> {
  const parsed = URL.parse(url);
  if (!parsed) throw new Fault('refused', `${url} is not a valid URL.`);
  if (parsed.protocol === 'file:') return assertMayRead(parsed, settings.fileRoot);
  const host = parsed.hostname.replace(/^\[|\]$/g, '');
  // A name that does not resolve here is left to the browser, which reports it or uses a proxy.
  const addresses = await lookup(host, {all: true}).catch(() => []);
  for (const {address} of addresses) assertMayReach(host, address, settings);
}

export function assertMayReach(host: string, address: string, {allowHosts}: Settings): void {
  const bare = address.replace(/^\[|\]$|%.*$/g, '');
  if (!linkLocal.check(bare, isIPv6(bare) ? 'ipv6' : 'ipv4')) return;
  if (allowHosts.includes(host) || allowHosts.includes(bare)) return;
  throw new Fault(
    'refused',
    `${host} is at the link-local address ${bare}. To allow it, add it to DROPKERB_ALLOW_HOSTS.`,
  );
}

async function assertMayRead(url: URL, fileRoot: string | undefined): Promise<void> {
  const refuse = (why: string): never => {
    throw new Fault('refused', `${url.href} was refused: ${why}`);
  };
  if (!fileRoot) return refuse('set DROPKERB_FILE_ROOT to the folder whose files may be tested.');
  let path: string;
  try {
    path = fileURLToPath(url);
  } catch {
    return refuse('it is not a path on this machine.');
  }
  const realRoot = await realpath(fileRoot).catch(() => fileRoot);
  // The path is judged as written first, so that a refusal does not tell which files exist.
  const written = [fileRoot, realRoot].map(root => stepsWithin(root, path)).find(Boolean);
  const real = written && stepsWithin(realRoot, await realpath(path).catch(() => realRoot));
  if (!written || !real) return refuse(`it lies outside DROPKERB_FILE_ROOT (${fileRoot}).`);
  if ([...written, ...real].some(step => step.startsWith('.'))) refuse('it is a hidden file.');
  // The browser would list a folder, hidden files and all.
  const found = await stat(path).catch(() => undefined);
  if (found && !found.isFile()) refuse('it is a folder or a device, not a file.');
}

function stepsWithin(root: string, path: string): string[] | undefined {
  const inside = relative(root, path);
  const steps = inside.split(sep);
  return steps[0] === '..' || isAbsolute(inside) ? undefined : steps;
}
