import {realpath} from 'node:fs/promises';
import {basename, dirname, join} from 'node:path';

/** The real path of something that need not exist yet. */
export async function resolveLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(nothingIfMissing);
  if (real !== undefined || dirname(path) === path) return real ?? path;
  return join(await resolveLinks(dirname(path)), basename(path));
}

export function nothingIfMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return undefined;
  throw error;
}
