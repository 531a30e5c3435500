import {createReadStream, type PathLike} from 'node:fs';
import {open} from 'node:fs/promises';
import {buffer} from 'node:stream/consumers';
import {limits} from '../model/limits.js';

/** A job file's bytes, up to one past the limit: enough to refuse a huge file without reading it. */
export async function readJobBytes(path: PathLike, flags: number | 'r' = 'r'): Promise<Buffer> {
  return buffer(createReadStream('', {fd: await open(path, flags), end: limits.jobBytes}));
}
