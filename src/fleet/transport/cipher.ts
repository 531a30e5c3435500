import {randomBytes, scryptSync} from 'node:crypto';
import {deflateRawSync, inflateRawSync} from 'node:zlib';
import sodium from 'libsodium-wrappers';
import {Fault} from '../../model/errors.js';

await sodium.ready;

const shortestFleetKey = 16;
/** Redis takes no larger value. */
export const largestMessage = 500 * 2 ** 20;

/**
 * Encrypts the messages between two processes. libsodium's box keeps a message to its recipient,
 * and proves its sender. A secret box around it, under the fleet's key, keeps outsiders out.
 */
export class MessageCipher {
  /** This process's public key, which is also where its messages are sent. */
  readonly address: string;
  /** Tells fleet keys apart without giving them away; `none` where there is none. */
  readonly keyId: string;
  readonly #pair = sodium.crypto_box_keypair();
  readonly #fleetKey: Buffer;

  constructor(fleetKey: string | undefined) {
    if (fleetKey !== undefined && fleetKey.length < shortestFleetKey) {
      throw new Fault(
        'usage',
        `DROPKERB_FLEET_KEY must have at least ${shortestFleetKey} characters. ` +
          'To make one, run: openssl rand -hex 32',
      );
    }
    // A fleet without a key uses one that anybody can derive.
    const stretched = scryptSync(fleetKey ?? '', 'dropkerb fleet', 36);
    this.#fleetKey = stretched.subarray(0, 32);
    this.keyId = fleetKey ? stretched.toString('hex', 32) : 'none';
    this.address = addressOf(this.#pair.publicKey);
  }

  encrypt(to: string, content: unknown): Buffer {
    const nonce = randomBytes(sodium.crypto_box_NONCEBYTES);
    const packed = deflateRawSync(JSON.stringify(content), {level: 1});
    const box = sodium.crypto_box_easy(packed, nonce, keyOf(to), this.#pair.privateKey);
    // The sender is named inside, or an outsider could pass a request off as the reply to it.
    const inner = Buffer.concat([keyOf(this.address), box]);
    return Buffer.concat([nonce, sodium.crypto_secretbox_easy(inner, nonce, this.#fleetKey)]);
  }

  /** Gives nothing for a message that is damaged, forged, too large or meant for another. */
  decrypt(
    message: Buffer,
    mostBytes = largestMessage,
  ): {from: string; content: unknown} | undefined {
    try {
      const [nonce, outer] = split(message, sodium.crypto_box_NONCEBYTES);
      const inner = sodium.crypto_secretbox_open_easy(outer, nonce, this.#fleetKey);
      const [sender, box] = split(inner, sodium.crypto_box_PUBLICKEYBYTES);
      const packed = sodium.crypto_box_open_easy(box, nonce, sender, this.#pair.privateKey);
      const text = inflateRawSync(packed, {maxOutputLength: mostBytes}).toString();
      return {from: addressOf(sender), content: JSON.parse(text)};
    } catch {
      return undefined;
    }
  }
}

function addressOf(publicKey: Uint8Array): string {
  return Buffer.from(publicKey).toString('base64url');
}

function keyOf(address: string): Buffer {
  return Buffer.from(address, 'base64url');
}

function split(bytes: Uint8Array, at: number): [Uint8Array, Uint8Array] {
  return [bytes.subarray(0, at), bytes.subarray(at)];
}
