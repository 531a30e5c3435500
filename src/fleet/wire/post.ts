import type {Redis} from 'ioredis';
import {sleep} from '../../system/deadline.js';
import {type Connection, keyPrefix, reconnectMs} from './connection.js';
import type {Seal} from './seal.js';

/** A mailbox that nobody has written to for this long is deleted, with what lies in it. */
const keptMs = 60_000;
const blockSeconds = 5;

/** Sealed letters between the members of a fleet. Any may be lost, so a sender asks again. */
export class Post {
  onLetter = (_from: string, _content: unknown): void => {};
  readonly #connection: Connection;
  readonly #seal: Seal;
  readonly #reader: Redis;
  #isClosed = false;

  constructor(connection: Connection, seal: Seal) {
    this.#connection = connection;
    this.#seal = seal;
    this.#reader = connection.redis.duplicate().on('error', () => {});
    void this.#read();
  }

  /** Gives the reason, if the letter was refused. */
  async send(to: string, content: unknown): Promise<string | undefined> {
    const connection = this.#connection;
    if (!connection.isUp) return undefined;
    const box = mailbox(to);
    try {
      const letter = this.#seal.close(to, content);
      await connection.redis.multi().rpush(box, letter).pexpire(box, keptMs).exec();
      return undefined;
    } catch (error) {
      const {previousErrors} = error as {previousErrors?: unknown[]};
      return connection.describe(previousErrors?.[0] ?? error);
    }
  }

  close(): void {
    this.#isClosed = true;
    this.#reader.disconnect();
  }

  async #read(): Promise<void> {
    while (!this.#isClosed) {
      const found = await this.#reader
        .blpopBuffer(mailbox(this.#seal.address), blockSeconds)
        .catch(() => (this.#isClosed ? undefined : sleep(reconnectMs)));
      const letter = found && this.#seal.open(found[1]);
      if (letter) this.onLetter(letter.from, letter.content);
    }
  }
}

function mailbox(address: string): string {
  return `${keyPrefix}:mail:${address}`;
}
