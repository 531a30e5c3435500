import {writeFile} from 'node:fs/promises';
import {join, posix} from 'node:path';
import {parseJsonFile} from '../../intake/parse.js';
import {fold} from '../../intake/spelling.js';
import {isObject} from '../../intake/values.js';
import {shortHash} from '../../system/names.js';
import {readJobBytes} from '../job-file.js';
import {type JobFolders, listJobs, plainFileOnly} from './layout.js';
import {exists} from './moves.js';

/** Tells shared settings that lie among the jobs from a job that forgot its page. */
export class SharedSettings {
  #extended: Promise<Set<string>> | undefined;

  constructor(private readonly folders: JobFolders) {}

  /** To be called at each listing, so that the jobs are searched once for it at most. */
  forget(): void {
    this.#extended = undefined;
  }

  async isExtended(name: string): Promise<boolean> {
    this.#extended ??= extendedNames(this.folders);
    return (await this.#extended).has(name);
  }

  /** For a file in `todo`, whose jobs come and go. A mark remembers that it has been extended. */
  async staysInTodo(name: string): Promise<boolean> {
    if (await isMarkedShared(this.folders, name)) return true;
    if (!(await this.isExtended(name))) return false;
    await writeFile(markOf(this.folders, name), '', {flag: 'wx'}).catch(() => {});
    return true;
  }
}

export function isMarkedShared(folders: JobFolders, name: string): Promise<boolean> {
  return exists(markOf(folders, name));
}

function markOf({todo}: JobFolders, name: string): string {
  return join(todo, `.${shortHash(name, 16)}.shared`);
}

async function extendedNames({todo, running, recurring}: JobFolders): Promise<Set<string>> {
  const names = new Set<string>();
  for (const folder of [todo, running, recurring]) {
    for (const job of await listJobs(folder).catch(() => [])) {
      const bytes = await readJobBytes(join(folder, job), plainFileOnly).catch(() => undefined);
      const named = bytes && extendsOf(bytes);
      if (typeof named === 'string') names.add(posix.basename(named.trim().replaceAll('\\', '/')));
    }
  }
  return names;
}

function extendsOf(bytes: Uint8Array): unknown {
  const parsed = parseJsonFile(bytes);
  if (!('value' in parsed) || !isObject(parsed.value)) return undefined;
  return Object.entries(parsed.value).find(([key]) => fold(key) === 'extends')?.[1];
}
