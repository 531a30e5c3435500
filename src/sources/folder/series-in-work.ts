import {join} from 'node:path';
import {seriesOf} from '../../model/time.js';
import type {LatestRunOf} from '../identity.js';
import type {Payload} from '../payload.js';
import {readJobFile} from './job-reading.js';
import {type JobFolders, listJobs} from './layout.js';
import {firstTicket, nobody, parseTicket, type Ticket} from './ticket.js';

export function seriesIn(payload: Payload): string | undefined {
  return payload.kind === 'job' ? seriesOf(payload.job) : undefined;
}

/** Knows the series of the jobs in `running`, so that no series overlaps itself. */
export class SeriesInWork {
  readonly #folders: JobFolders;
  readonly #latestRunOf: LatestRunOf | undefined;
  /**
   * By run id, which stays the same while a job changes hands. Each file is read once.
   * The names are in lower case, since a share may give two that differ in case one folder.
   */
  readonly #series = new Map<string, string | undefined>();
  #tickets: Ticket[] = [];

  constructor(folders: JobFolders, latestRunOf?: LatestRunOf) {
    this.#folders = folders;
    this.#latestRunOf = latestRunOf;
  }

  /** Its run id sorts behind the series' stored runs, whatever the clocks of their hosts said. */
  async ticketFor(fileName: string, owner: string, series: string | undefined): Promise<Ticket> {
    return firstTicket(fileName, owner, series && (await this.#latestRunOf?.(series)));
  }

  /** Saves reading a job that this worker has taken. */
  note(runId: string, payload: Payload): void {
    this.#series.set(runId, seriesIn(payload)?.toLowerCase());
  }

  /** Lists `running`, and gives the names. */
  async survey(): Promise<string[]> {
    const {running} = this.#folders;
    const names = await listJobs(running);
    const tickets: Ticket[] = [];
    for (const name of names) {
      const ticket = parseTicket(name);
      if (ticket) tickets.push(ticket);
      if (!ticket || this.#series.has(ticket.runId)) continue;
      const {bytes, payload} = await readJobFile(
        this.#folders,
        join(running, name),
        ticket.fileName,
      );
      if (bytes) this.note(ticket.runId, payload);
    }
    const present = new Set(tickets.map(({runId}) => runId));
    for (const {runId} of this.#tickets) if (!present.has(runId)) this.#series.delete(runId);
    this.#tickets = tickets;
    return names;
  }

  /** Whether a job of the series was running, or waiting in `running`, at the last survey. */
  isQueued(series: string): boolean {
    const sought = series.toLowerCase();
    return this.#tickets.some(({runId}) => this.#series.get(runId) === sought);
  }

  /** Whether some worker held another job of this run's series at the last survey. */
  hasRival(runId: string): boolean {
    const series = this.#series.get(runId);
    return this.#tickets.some(
      other =>
        other.owner !== nobody &&
        other.runId !== runId &&
        series !== undefined &&
        this.#series.get(other.runId) === series,
    );
  }
}
