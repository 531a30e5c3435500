import {realpath} from 'node:fs/promises';
import {basename, dirname, isAbsolute, join, relative, sep} from 'node:path';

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

/** The steps from a folder to a path, or nothing if the path lies outside it. */
export function stepsWithin(root: string, path: string): string[] | undefined {
  const inside = relative(root, path);
  const steps = inside.split(sep);
  return steps[0] === '..' || isAbsolute(inside) ? undefined : steps;
}
