import {Fault} from '../../model/errors.js';
import type {Settings} from '../../model/settings.js';
import {newWorkerName} from '../../sources/identity.js';
import {sleep, stopwatch, withDeadline} from '../../system/deadline.js';
import {ownVersion} from '../../system/package.js';
import {MessageCipher} from './cipher.js';
import {Connection, keyPrefix} from './connection.js';
import {Post} from './post.js';
import {type Card, callRoll, leaveRoster, type Member, type Role} from './roster.js';

/** Pages wait for logins, so those have a queue of their own, which no page can fill. */
export const lanes = ['pages', 'logins'] as const;
export type Lane = (typeof lanes)[number];

export interface Joining {
  url: URL;
  settings: Settings;
  leaseMs: number;
  onFault(message: string): void;
  onWarning(message: string): void;
  onNews(message: string): void;
}

export const rollCallMs = 1000;
/** A member that has answered a roll call this lately is surely there. */
export const freshMs = 5000;
/** How long Redis, or every worker, may be away before that is a host fault. */
export const patienceMs = 30_000;

/** One process's place in a fleet: its connection, its letters, and who else is there. */
export class Membership {
  readonly connection: Connection;
  readonly post: Post;
  readonly address: string;
  readonly card: Card;
  /** Those of the other role with whom this one can work, by address. */
  partners = new Map<string, Member>();
  onRollCall = (): void => {};
  readonly #role: Role;
  readonly #joining: Joining;
  readonly #timer: NodeJS.Timeout;
  #strangers = new Set<string>();
  #calling: Promise<void> | undefined;
  #hasArrived = false;
  /** Counted by the roll call's timer, so that a pause of this process is not held against Redis. */
  #awayMs = 0;
  #sinceBreak = stopwatch();
  #refusal: string | undefined;
  #hasToldFault = false;

  constructor(role: Role, joining: Joining) {
    const cipher = new MessageCipher(joining.settings.fleet.key);
    const leaseMs = Math.max(joining.leaseMs, 2 * freshMs);
    this.#role = role;
    this.#joining = joining;
    this.address = cipher.address;
    this.card = {
      name: newWorkerName(),
      version: ownVersion(),
      keyId: cipher.keyId,
      pages: 0,
      leaseMs,
    };
    this.connection = new Connection(joining.url);
    this.post = new Post(this.connection, cipher);
    this.connection.redis.on('ready', () => {
      this.#sinceBreak = stopwatch();
      void this.callRoll();
    });
    this.#timer = setInterval(() => this.#tick(), rollCallMs);
  }

  /** What BullMQ needs for a lane. Each version and key has queues of its own. */
  queueOf(lane: Lane): [name: string, {connection: Connection['redis']; prefix: string}] {
    const {version, keyId} = this.card;
    return [`${lane}-${version}-${keyId}`, {connection: this.connection.redis, prefix: keyPrefix}];
  }

  /** For how long Redis has answered without a break. Silence from before that proves nothing. */
  get steadyMs(): number {
    return this.connection.isUp ? this.#sinceBreak() : 0;
  }

  /** Present if Redis has failed from the start, or for longer than a restart takes. */
  get fault(): Fault | undefined {
    const {name, failure = this.#refusal} = this.connection;
    const hasNeverWorked = !this.#hasArrived && failure !== undefined;
    if (!hasNeverWorked && this.#awayMs < patienceMs) return undefined;
    return new Fault(
      'host',
      `The queue at ${name} cannot be used: ${failure ?? 'it does not answer'}. ` +
        'Check its address and password, and that Redis runs. Jobs wait.',
    );
  }

  /** Waits until Redis has first answered, or failed to. */
  async arrive(signal: AbortSignal): Promise<void> {
    while (!this.#hasArrived && !this.fault) await sleep(10, signal);
  }

  /** Never rejects. While Redis is away, it waits. */
  callRoll(): Promise<void> {
    const own = {role: this.#role, address: this.address, card: this.card};
    this.#calling ??= callRoll(this.connection.redis, own)
      .then(members => this.#hear(members))
      .catch(error => {
        this.#refusal = this.connection.describe(error);
        this.#sinceBreak = stopwatch();
      })
      .finally(() => {
        this.#calling = undefined;
      });
    return this.#calling;
  }

  /** `last` is given a moment while the connection is still open. */
  async leave(last: () => Promise<unknown>): Promise<void> {
    clearInterval(this.#timer);
    const {redis, isUp} = this.connection;
    await withDeadline({ms: isUp ? freshMs : 100, message: 'Redis is away.'}, () =>
      Promise.all([last(), leaveRoster(redis, this.#role, this.address)]),
    ).catch(() => {});
    this.post.close();
    redis.disconnect();
  }

  #tick(): void {
    this.#awayMs += rollCallMs;
    const {fault} = this;
    if (fault && !this.#hasToldFault) this.#joining.onFault(fault.message);
    if (!fault && this.#hasToldFault) this.#joining.onNews('The queue answers again.');
    this.#hasToldFault = fault !== undefined;
    if (this.connection.isUp) void this.callRoll();
    this.onRollCall();
  }

  #hear(members: Map<string, Member>): void {
    this.#hasArrived = true;
    this.#awayMs = 0;
    this.#refusal = undefined;
    const strangers = new Set<string>();
    for (const [address, member] of members) {
      const difference = differenceOf(member, this.card);
      if (!difference) continue;
      members.delete(address);
      strangers.add(address);
      const who = `The ${this.#role === 'watcher' ? 'worker' : 'watcher'} ${member.name}`;
      if (!this.#strangers.has(address)) this.#joining.onWarning(`${who} ${difference}`);
    }
    this.partners = members;
    this.#strangers = strangers;
  }
}

function differenceOf(theirs: Card, ours: Card): string | undefined {
  if (theirs.version !== ours.version) {
    return (
      `is refused: it runs dropkerb ${theirs.version}, and this is ${ours.version}. ` +
      'Install one version on the whole fleet.'
    );
  }
  if (theirs.keyId === ours.keyId) return undefined;
  return 'is refused: its DROPKERB_FLEET_KEY differs from the one here. Give the whole fleet one key.';
}
