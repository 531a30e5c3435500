import {join} from 'node:path';
import pLimit from 'p-limit';
import {messageOf} from '../model/errors.js';
import type {RunSummary} from '../model/overview.js';
import {runFolder} from '../store/stored-runs.js';
import {safeName} from '../system/names.js';
import {isChange, runCommand} from './on-change.js';
import {prune, type Retention} from './prune.js';

export interface PostRunOptions extends Pick<Retention, 'home' | 'jobsDir'> {
  keep?: number | undefined;
  onChange?: string | undefined;
  signal: AbortSignal;
  onPruned(): void;
  onWarning(message: string): void;
}

const commandsAtOnce = 8;

/** What a watcher does after a run: it tells of a change, and prunes. No job waits for either. */
export class PostRunTasks {
  readonly #commands = pLimit(commandsAtOnce);
  readonly #pruning = pLimit(1);
  /** The runs whose command has yet to read its file. */
  readonly #untold = new Set<string>();
  readonly #tasks = new Set<Promise<unknown>>();

  constructor(private readonly options: PostRunOptions) {}

  begin(run: RunSummary): void {
    const task: Promise<unknown> = this.#tell(run)
      .then(() => this.#prune(run))
      .then(() => this.#tasks.delete(task));
    this.#tasks.add(task);
  }

  async finish(): Promise<void> {
    await Promise.all(this.#tasks);
  }

  async #tell(run: RunSummary): Promise<void> {
    const {onChange, home, signal, onWarning} = this.options;
    if (!onChange || !isChange(run)) return;
    const path = join(home.reportsDir, runFolder(run.series, run.runId), 'agent.json');
    this.#untold.add(run.runId);
    await this.#commands(() => runCommand(onChange, path, {signal})).catch(error =>
      onWarning(`The --on-change command failed for ${path}. ${messageOf(error)}`),
    );
    this.#untold.delete(run.runId);
  }

  async #prune({series}: RunSummary): Promise<void> {
    const {keep, home, jobsDir, onPruned, onWarning} = this.options;
    if (keep === undefined) return;
    try {
      const retention = {home, jobsDir, keep, spared: this.#untold};
      const {deleted} = await this.#pruning(() => prune([safeName(series)], retention));
      if (deleted > 0) onPruned();
    } catch (error) {
      onWarning(`The older runs of ${series} cannot be deleted. ${messageOf(error)}`);
    }
  }
}
