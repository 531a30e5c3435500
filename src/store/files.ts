import {randomBytes} from 'node:crypto';
import {readdir, readFile, realpath, rm, stat, writeFile} from 'node:fs/promises';
import {basename, dirname, isAbsolute, join, relative, resolve, sep} from 'node:path';
import fs from 'fs-extra';
import {Fault} from '../model/errors.js';

/**
 * The real path of something inside a folder; neither need exist yet. Whoever writes jobs can also
 * plant links on the share, so every path in it is resolved before use.
 */
export async function inside(root: string, path: string): Promise<string> {
  const [realRoot, real] = await Promise.all([
    resolveLinks(root),
    resolveLinks(resolve(root, path)),
  ]);
  const steps = relative(realRoot, real);
  if (steps === '' || steps.split(sep)[0] === '..' || isAbsolute(steps)) {
    throw new Fault('refused', `"${path}" does not lie inside ${root}.`);
  }
  return real;
}

export async function resolveLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(nothingIfMissing);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  return join(await resolveLinks(dirname(path)), basename(path));
}

/** Gives nothing unless a plain file is there. */
export async function readInside(root: string, path: string): Promise<Buffer | undefined> {
  const real = await inside(root, path);
  const stats = await stat(real).catch(nothingIfMissing);
  return stats?.isFile() ? readFile(real).catch(nothingIfMissing) : undefined;
}

/** For records that the store can do without: a damaged one counts as missing. */
export async function readRecord(root: string, path: string): Promise<unknown> {
  try {
    return JSON.parse(String(await readInside(root, path)));
  } catch {
    return undefined;
  }
}

/** Readers see the old file or the new one, whole. A link of that name is replaced, not followed. */
export async function writeInside(
  root: string,
  path: string,
  content: string | Uint8Array,
): Promise<string> {
  const folder = dirname(path) === '.' ? root : await inside(root, dirname(path));
  const draft = join(folder, `.${randomBytes(8).toString('hex')}.tmp`);
  const target = join(folder, basename(path));
  await fs.ensureDir(folder);
  try {
    await writeFile(draft, content, {flag: 'wx'});
    // On Windows, fs-extra's rename waits for a reader to close the target.
    await fs.rename(draft, target);
    return target;
  } catch (error) {
    await rm(draft, {force: true});
    throw error;
  }
}

/** A folder's visible names in order; none if it is missing. */
export async function listVisible(folder: string): Promise<string[]> {
  const names = (await readdir(folder).catch(nothingIfMissing)) ?? [];
  return names.filter(name => !name.startsWith('.')).sort();
}

export function toJsonFile(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}

export function nothingIfMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
  throw error;
}
