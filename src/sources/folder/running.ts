import {join} from 'node:path';
import {sleep} from '../../system/deadline.js';
import type {Payload} from '../payload.js';
import {FolderClaim} from './folder-claim.js';
import {type Beat, readBeat, removeBeat, slowestBeatMs, writeBeat} from './heartbeat.js';
import type {DueFile} from './inbox.js';
import {readJobFile} from './job-reading.js';
import {type JobFolders, mendFolders} from './layout.js';
import {Leases} from './leases.js';
import {move} from './moves.js';
import {SeriesInWork} from './series-in-work.js';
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
  readonly #held = new Map<string, FolderClaim>();
  readonly #closing = new AbortController();
  #ticking: Promise<void> | undefined;
  #hasBeat = false;
  #hasRivals = false;
  #takes = 0;
  #orphans: Orphan[] = [];
  /** Whether some other worker has been seen neither to renew its lease nor to lose it. */
  inDoubt = false;
  readonly series: SeriesInWork;

  constructor(folders: JobFolders, worker: string, leaseMs: number, onChange: () => void) {
    this.#folders = folders;
    this.series = new SeriesInWork(folders);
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
    const names = (await this.series.survey()).filter(name => !this.#held.has(name));
    const owners = new Set(names.map(name => parseTicket(name)?.owner ?? stranger));
    owners.delete(nobody);
    owners.delete(this.#worker);
    this.#hasRivals = owners.size > 0;
    const beats = new Map<string, Beat | undefined>();
    for (const owner of owners) beats.set(owner, await readBeat(this.#folders, owner));
    this.#leases.observe(beats, performance.now());
    this.inDoubt = [...owners].some(owner => this.#leases.stateOf(owner) === 'doubtful');
    this.#orphans = names.flatMap(name => this.#asOrphan(name) ?? []);
  }

  async takeFromTodo(file: DueFile): Promise<FolderClaim | undefined> {
    const ticket = firstTicket(file.name, this.#worker);
    return this.#take(file.path, ticket, false, async path => {
      return (await readJobFile(this.#folders, path, file.name, file)).payload;
    });
  }

  async takeOver({name, ticket, deadOwner}: Orphan): Promise<FolderClaim | undefined> {
    this.#orphans = this.#orphans.filter(orphan => orphan.name !== name);
    // A survey may have seen one of this worker's claims between its rename and its reading.
    if (this.#held.has(name)) return undefined;
    if (deadOwner) await removeBeat(this.#folders, deadOwner);
    return this.#take(join(this.#folders.running, name), ticket, true, async path => {
      return (await readJobFile(this.#folders, path, ticket.fileName)).payload;
    });
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#ticking;
    if (this.#hasBeat) await removeBeat(this.#folders, this.#worker).catch(() => {});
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
    read: (path: string) => Promise<Payload>,
  ): Promise<FolderClaim | undefined> {
    this.#takes++;
    // A worker that cannot beat must not claim.
    if (!this.#hasBeat) await this.#beat();
    const name = nameOfTicket(ticket);
    const path = join(this.#folders.running, name);
    if (!(await move(from, path))) return undefined;
    const payload = await read(path);
    this.series.note(ticket.runId, payload);
    const claim = new FolderClaim(this.#folders, {ticket, payload, resumed}, () => {
      if (this.#held.get(name) === claim) this.#held.delete(name);
      this.#onChange();
    });
    this.#held.set(name, claim);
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
    if (this.#held.size > 0) await this.#beat();
    else if (this.#hasBeat && takes === this.#takes) {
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
