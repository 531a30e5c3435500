import type {Redis} from 'ioredis';
import {sleep} from '../../system/deadline.js';
import type {MessageCipher} from './cipher.js';
import {type Connection, keyPrefix, reconnectMs} from './connection.js';

/** A mailbox that nobody has written to for this long is deleted, with what lies in it. */
const keptMs = 60_000;
const blockSeconds = 5;

/** Sealed letters between the members of a fleet. Any may be lost, so a sender asks again. */
export class Post {
  onLetter = (_from: string, _content: unknown): void => {};
  readonly #connection: Connection;
  readonly #cipher: MessageCipher;
  readonly #reader: Redis;
  #isClosed = false;

  constructor(connection: Connection, cipher: MessageCipher) {
    this.#connection = connection;
    this.#cipher = cipher;
    this.#reader = connection.redis.duplicate().on('error', () => {});
    void this.#read();
  }

  /** Gives the reason, if the letter was refused. */
  async send(to: string, content: unknown): Promise<string | undefined> {
    const connection = this.#connection;
    if (!connection.isUp) return undefined;
    const box = mailbox(to);
    try {
      const letter = this.#cipher.encrypt(to, content);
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
        .blpopBuffer(mailbox(this.#cipher.address), blockSeconds)
        .catch(() => (this.#isClosed ? undefined : sleep(reconnectMs)));
      const letter = found && this.#cipher.decrypt(found[1]);
      if (letter) this.onLetter(letter.from, letter.content);
    }
  }
}

function mailbox(address: string): string {
  return `${keyPrefix}:mail:${address}`;
}
