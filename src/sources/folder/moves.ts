import type {PathLike} from 'node:fs';
import {lstat, rename, rm, writeFile} from 'node:fs/promises';
import {join} from 'node:path';
import {shortHash} from '../../system/names.js';
import {hasCode, jobExtension} from './layout.js';

export function exists(path: PathLike): Promise<boolean> {
  return lstat(path).then(
    () => true,
    error => (hasCode(error, 'ENOENT') ? false : Promise.reject(error)),
  );
}

/** Renames to a name that only this worker uses. False if another worker moved the file first. */
export async function move(from: PathLike, to: string): Promise<boolean> {
  try {
    await rename(from, to);
    return true;
  } catch (error) {
    // NFS may report the failure of a rename that happened.
    if (await exists(to)) return true;
    if (await exists(from)) throw error;
    return false;
  }
}

/**
 * Lets `use` create a file under a name that is free, or gives nothing if the name is taken.
 * A rename would replace the file there, and many shares have no hard links, so a hidden file
 * keeps other workers off the name meanwhile.
 */
export async function withFreeName<T>(
  folder: string,
  name: string,
  use: (path: string) => Promise<T>,
): Promise<T | undefined> {
  const reservation = join(folder, `.${shortHash(name.toLowerCase(), 16)}.reserved`);
  try {
    await writeFile(reservation, '', {flag: 'wx'});
  } catch (error) {
    if (hasCode(error, 'EEXIST')) return undefined;
    throw error;
  }
  try {
    const path = join(folder, name);
    return (await exists(path)) ? undefined : await use(path);
  } finally {
    await rm(reservation, {force: true});
  }
}

/** Like `withFreeName`, but if the name is taken it gains a unique tag before its extension. */
export async function withSomeName<T>(
  folder: string,
  {name, tag}: {name: string; tag: string},
  use: (path: string) => Promise<T>,
): Promise<T> {
  return (await withFreeName(folder, name, use)) ?? use(join(folder, taggedName(name, tag)));
}

export function taggedName(name: string, tag: string): string {
  return name.replace(jobExtension, extension => `.${tag}${extension}`);
}
