import {join} from 'node:path';
import {sleep} from '../../system/deadline.js';
import type {LatestRunOf} from '../identity.js';
import {FolderClaim} from './folder-claim.js';
import {type Beat, readBeat, removeBeat, slowestBeatMs, writeBeat} from './heartbeat.js';
import type {DueFile} from './inbox.js';
import {type JobFile, readJobFile} from './job-reading.js';
import {type JobFolders, mendFolders} from './layout.js';
import {Leases} from './leases.js';
import {move} from './moves.js';
import {SeriesInWork, seriesIn} from './series-in-work.js';
import {firstTicket, nameOfTicket, nobody, parseTicket, type Ticket} from './ticket.js';

/** A file in `running` that no living worker holds, and the ticket that taking it would give. */
export interface Orphan {
  name: string;
  ticket: Ticket;
  deadOwner: string | undefined;
}

/** Stands for the owner of a file that someone put in `running` by hand. It never beats. */
const stranger = 'stranger';

/** This worker's part in `running`: it renews its own claims and watches the others'. */
export class Running {
  readonly #folders: JobFolders;
  readonly #worker: string;
  readonly #beatMs: number;
  readonly #leases: Leases;
  readonly #onChange: () => void;
  /** By run id. */
  readonly #held = new Map<string, FolderClaim>();
  readonly #closing = new AbortController();
  #ticking: Promise<void> | undefined;
  #hasBeat = false;
  /** A file that could not be given back is still this worker's, and must not cost an attempt. */
  #mayOwnFiles = false;
  #hasRivals = false;
  #takes = 0;
  #orphans: Orphan[] = [];
  /** Whether some other worker has been seen neither to renew its lease nor to lose it. */
  inDoubt = false;
  readonly series: SeriesInWork;

  constructor(
    folders: JobFolders,
    worker: string,
    leaseMs: number,
    onChange: () => void,
    latestRunOf?: LatestRunOf,
  ) {
    this.#folders = folders;
    this.series = new SeriesInWork(folders, latestRunOf);
    this.#worker = worker;
    this.#beatMs = Math.min(Math.round(leaseMs / 4), slowestBeatMs);
    this.#leases = new Leases(leaseMs, this.#beatMs);
    this.#onChange = onChange;
  }

  get claims(): FolderClaim[] {
    return [...this.#held.values()];
  }

  get firstOrphan(): Orphan | undefined {
    return this.#orphans[0];
  }

  async survey(): Promise<void> {
    this.#ticking ??= this.#keepTicking();
    const [takes, wasIdle] = [this.#takes, this.#held.size === 0];
    const names = (await this.series.survey()).filter(name => !this.#isHeld(name));
    const owners = new Set(names.map(name => parseTicket(name)?.owner ?? stranger));
    owners.delete(nobody);
    const ownsFiles = owners.delete(this.#worker);
    if (wasIdle && takes === this.#takes) this.#mayOwnFiles = ownsFiles;
    this.#hasRivals = owners.size > 0;
    const beats = new Map<string, Beat | undefined>();
    for (const owner of owners) beats.set(owner, await readBeat(this.#folders, owner));
    this.#leases.observe(beats, performance.now());
    this.inDoubt = [...owners].some(owner => this.#leases.stateOf(owner) === 'doubtful');
    this.#orphans = names.flatMap(name => this.#asOrphan(name) ?? []);
  }

  async takeFromTodo(file: DueFile): Promise<FolderClaim | undefined> {
    const ticket = await this.series.ticketFor(file.name, this.#worker, seriesIn(file.payload));
    return this.#take(file.path, ticket, false, file);
  }

  async takeOver({name, ticket, deadOwner}: Orphan): Promise<FolderClaim | undefined> {
    this.#orphans = this.#orphans.filter(orphan => orphan.name !== name);
    // A survey may have seen one of this worker's claims between its rename and its reading.
    if (this.#held.has(ticket.runId)) return undefined;
    if (deadOwner) await removeBeat(this.#folders, deadOwner);
    return this.#take(join(this.#folders.running, name), ticket, true);
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#ticking;
    if (this.#hasBeat) await removeBeat(this.#folders, this.#worker).catch(() => {});
  }

  #isHeld(name: string): boolean {
    const ticket = parseTicket(name);
    return ticket?.owner === this.#worker && this.#held.has(ticket.runId);
  }

  #asOrphan(name: string): Orphan | undefined {
    const owner = this.#worker;
    const last = parseTicket(name) ?? {...firstTicket(name, stranger), attempt: 0};
    if (last.owner === nobody || last.owner === owner) {
      if (last.owner === nobody && this.series.hasRival(last.runId)) return undefined;
      return {name, ticket: {...last, owner}, deadOwner: undefined};
    }
    if (this.#leases.stateOf(last.owner) !== 'lapsed') return undefined;
    return {name, ticket: {...last, owner, attempt: last.attempt + 1}, deadOwner: last.owner};
  }

  async #take(
    from: DueFile['path'],
    ticket: Ticket,
    resumed: boolean,
    known?: JobFile & {name: string},
  ): Promise<FolderClaim | undefined> {
    const {runId, fileName} = ticket;
    this.#takes++;
    // A worker that cannot beat must not claim.
    if (!this.#hasBeat) await this.#beat();
    const path = join(this.#folders.running, nameOfTicket(ticket));
    const isMoved = await move(from, path).finally(() => {
      this.#takes++;
      this.#mayOwnFiles = true;
    });
    if (!isMoved) return undefined;
    const {payload, hostFault} = await readJobFile(
      this.#folders,
      path,
      known?.name ?? fileName,
      known,
    );
    if (hostFault) throw hostFault;
    this.series.note(runId, payload);
    const claim = new FolderClaim(this.#folders, {ticket, payload, resumed}, () => {
      if (this.#held.get(runId) === claim) this.#held.delete(runId);
      this.#onChange();
    });
    this.#held.set(runId, claim);
    return claim;
  }

  async #beat(): Promise<void> {
    if (!this.#hasBeat) await mendFolders(this.#folders);
    await writeBeat(this.#folders, this.#worker, this.#beatMs);
    this.#hasBeat = true;
  }

  async #keepTicking(): Promise<void> {
    while (!this.#closing.signal.aborted) {
      // The next claim meets the same fault, and reports it.
      await this.#tick().catch(() => {});
    }
  }

  async #tick(): Promise<void> {
    const takes = this.#takes;
    await sleep(this.#beatMs, this.#closing.signal);
    if (this.#held.size > 0 || this.#mayOwnFiles || this.inDoubt) {
      await this.#beat().catch(error => {
        // Where this worker cannot write, the silence of the others proves nothing.
        this.#leases.forgive();
        throw error;
      });
    } else if (this.#hasBeat && takes === this.#takes) {
      this.#hasBeat = false;
      await removeBeat(this.#folders, this.#worker);
    }
    await Promise.all(this.claims.map(claim => claim.check()));
    // With no lease to watch, the source's own listings are often enough.
    if (!this.#hasRivals) return;
    const doubted = this.inDoubt;
    await this.survey();
    if (this.firstOrphan || doubted !== this.inDoubt) this.#onChange();
  }
}
