import {createHash} from 'node:crypto';
import {relative, sep} from 'node:path';
import * as z from 'zod';
import {Fault, isFault} from '../model/errors.js';
import type {RenderingHost} from '../model/report/quality.js';
import type {Baselines} from '../model/run-files.js';
import {resolveLinks} from '../system/paths.js';
import {makeFolder} from '../system/sharing.js';
import {inside, readInside, readRecord, toJsonFile, writeInside} from './files.js';

/** The folder that a job's `baselineDir` lies in. */
export interface BaselineHome {
  reportsDir: string;
  /** Given only for jobs that the user runs by hand, whose baselines may be committed. */
  workingDir: string | undefined;
}

export const renderingHost = z.object({
  browser: z.string(),
  browserVersion: z.string(),
  platform: z.string(),
});
const hostRecord = z.object({sha256: z.string(), host: renderingHost});
const ownFolders = /^(runs|raw|index\.html|\..*)[. ]*$/i;

export class BaselineFolder implements Baselines {
  readonly #path: string;

  private constructor(path: string) {
    this.#path = path;
  }

  /** Makes nothing on disk. Refuses a folder that lies outside its home. */
  static async open(
    {reportsDir, workingDir}: BaselineHome,
    baselineDir: string | undefined,
  ): Promise<BaselineFolder> {
    const home = baselineDir === undefined ? reportsDir : (workingDir ?? reportsDir);
    const name = baselineDir ?? 'baselines';
    const refusal = new Fault(
      'refused',
      `The baseline folder "${name}" must be a folder of its own inside ${home}. ` +
        'Set visual.baselineDir to a plain name, such as "visual-baselines".',
    );
    const path = await inside(home, name.replaceAll('\\', '/')).catch(error => {
      throw isFault(error, 'refused') ? refusal : error;
    });
    const [first = ''] = relative(await resolveLinks(reportsDir), path).split(sep);
    if (first === '' || (first !== '..' && ownFolders.test(first))) throw refusal;
    return new BaselineFolder(path);
  }

  async read(key: string): ReturnType<Baselines['read']> {
    const png = await readInside(this.#path, key);
    if (!png) return undefined;
    const {data} = hostRecord.safeParse(await readRecord(this.#path, `${key}.json`));
    // An image that was moved in by hand does not inherit its predecessor's host.
    return {png, host: data?.sha256 === sha256(png) ? data.host : undefined};
  }

  readFile(key: string): Promise<Buffer | undefined> {
    return readInside(this.#path, key);
  }

  /** Throws if `write` would refuse the key. */
  async check(key: string): Promise<void> {
    await inside(this.#path, key);
  }

  /** Gives the file's path. An image may have a `host`. */
  async write(key: string, bytes: Uint8Array, host: RenderingHost | undefined): Promise<string> {
    await makeFolder(this.#path);
    const path = await writeInside(this.#path, key, bytes);
    if (host)
      await writeInside(this.#path, `${key}.json`, toJsonFile({sha256: sha256(bytes), host}));
    return path;
  }
}

function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}
