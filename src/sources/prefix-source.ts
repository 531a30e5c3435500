import {join} from 'node:path';
import {readJobFile} from './folder/job-reading.js';
import {type JobFolders, jobFolders, listJobs, makeFolders} from './folder/layout.js';
import {RunningFolder, type RunningFolderOptions} from './folder/running-folder.js';
import type {Claim, JobSource} from './source.js';

/** The first job in `todo` whose name starts with a prefix, due or not. Watchers may work beside it. */
export class PrefixSource implements JobSource {
  hasClaimed = false;
  readonly #folders: JobFolders;
  readonly #running: RunningFolder;
  readonly #prefix: string;

  constructor(options: RunningFolderOptions & {prefix: string}) {
    this.#folders = jobFolders(options.jobsDir);
    this.#running = new RunningFolder(options);
    this.#prefix = options.prefix;
  }

  async claim(): Promise<Claim | undefined> {
    if (this.hasClaimed) return undefined;
    await makeFolders(this.#folders);
    await this.#running.refresh();
    const names = await listJobs(this.#folders.todo);
    for (const name of names.filter(each => each.startsWith(this.#prefix))) {
      const path = join(this.#folders.todo, name);
      const file = await readJobFile(this.#folders, path, name);
      const claim = await this.#running.takeFromTodo({...file, name, path});
      this.hasClaimed = claim !== undefined;
      if (claim) return claim;
    }
    return undefined;
  }

  close(): Promise<void> {
    return this.#running.close();
  }
}
