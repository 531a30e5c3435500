import {Relay} from 'bullmq';
import {shortHash} from '../../system/names.js';
import {ownVersion} from '../../system/package.js';
import {largestMessage, type MessageCipher} from './cipher.js';
import {keyPrefix, type QueueConnection, reconnectMs} from './connection.js';

/** Redis deletes the inbox of a member that has been silent for this long. */
const keptMs = 60_000;

/**
 * Encrypted messages between the members of a fleet, through BullMQ's relay. Any may be lost, so a
 * sender asks again. A job's data, progress and result would not do: they stay in Redis, and are
 * lost with it.
 */
export class Mailbox {
  onMessage = (_from: string, _content: unknown): void => {};
  /** Hears that Redis had forgotten this mailbox, and has dropped what was sent meanwhile. */
  onGap = (): void => {};
  #relay: Relay | undefined;

  constructor(
    private readonly connection: QueueConnection,
    private readonly cipher: MessageCipher,
  ) {}

  /** Does nothing if it is open. A relay that fails to start stays broken, so it is dropped. */
  async open(): Promise<void> {
    if (this.#relay) return;
    this.#relay = new Relay({
      connection: this.connection.redis,
      prefix: keyPrefix,
      // Two releases of BullMQ may refuse to share a namespace.
      namespace: shortHash(ownVersion()),
      leaseDuration: keptMs,
      heartbeatInterval: reconnectMs,
      maxMessageSize: largestMessage,
    }).on('recovered', () => this.onGap());
    try {
      await this.#relay.subscribe(this.cipher.address, ({data}) => {
        const message = this.cipher.decrypt(Buffer.from(String(data), 'base64'));
        if (message) this.onMessage(message.from, message.content);
      });
    } catch (error) {
      void this.close();
      throw error;
    }
  }

  /** Gives the reason, if the message was refused. */
  async send(to: string, content: unknown): Promise<string | undefined> {
    if (!this.connection.isUp) return undefined;
    try {
      await this.#relay?.publish(to, this.cipher.encrypt(to, content).toString('base64'));
      return undefined;
    } catch (error) {
      return this.connection.describe(error);
    }
  }

  /** Never rejects. While Redis is away, it waits. */
  async close(): Promise<void> {
    const relay = this.#relay;
    this.#relay = undefined;
    await relay?.close().catch(() => {});
  }
}
