import {
  createCipheriv,
  createDecipheriv,
  createPublicKey,
  diffieHellman,
  generateKeyPairSync,
  hkdfSync,
  randomBytes,
  scryptSync,
} from 'node:crypto';
import {deflateRawSync, inflateRawSync} from 'node:zlib';
import {Fault} from '../../model/errors.js';

const cipher = 'aes-256-gcm';
const bytes = {address: 32, nonce: 12, tag: 16};
const shortestFleetKey = 16;
const mostKnownPeers = 1000;
/** Redis takes no larger value. */
const largestLetter = 500 * 2 ** 20;

/**
 * Encrypts letters between two processes, with a key that they agree on (X25519) and that never
 * travels. The fleet's key, if there is one, goes into it too, so that only members can take part.
 */
export class Seal {
  /** This process's public key, which is also where its letters are sent. */
  readonly address: string;
  /** Tells fleet keys apart without giving them away; `none` where there is none. */
  readonly keyId: string;
  readonly #pair = generateKeyPairSync('x25519');
  readonly #salt: Buffer;
  readonly #keys = new Map<string, Buffer>();

  constructor(fleetKey: string | undefined) {
    if (fleetKey !== undefined && fleetKey.length < shortestFleetKey) {
      throw new Fault(
        'usage',
        `DROPKERB_FLEET_KEY must have at least ${shortestFleetKey} characters. ` +
          'To make one, run: openssl rand -hex 32',
      );
    }
    const stretched = fleetKey ? scryptSync(fleetKey, 'dropkerb fleet', 36) : Buffer.alloc(0);
    this.#salt = stretched.subarray(0, 32);
    this.keyId = stretched.subarray(32).toString('hex') || 'none';
    this.address = this.#pair.publicKey.export({format: 'jwk'}).x as string;
  }

  close(to: string, content: unknown): Buffer {
    const nonce = randomBytes(bytes.nonce);
    const sealer = createCipheriv(cipher, this.#keyFor(to), nonce);
    const packed = deflateRawSync(JSON.stringify(content), {level: 1});
    const sealed = [sealer.update(packed), sealer.final(), sealer.getAuthTag()];
    return Buffer.concat([Buffer.from(this.address, 'base64url'), nonce, ...sealed]);
  }

  /** Gives nothing for a letter that is damaged, forged or meant for another. */
  open(letter: Buffer): {from: string; content: unknown} | undefined {
    try {
      const from = letter.toString('base64url', 0, bytes.address);
      const start = bytes.address + bytes.nonce;
      const nonce = letter.subarray(bytes.address, start);
      const opener = createDecipheriv(cipher, this.#keyFor(from), nonce);
      opener.setAuthTag(letter.subarray(-bytes.tag));
      const packed = opener.update(letter.subarray(start, -bytes.tag));
      opener.final();
      const text = inflateRawSync(packed, {maxOutputLength: largestLetter}).toString();
      return {from, content: JSON.parse(text)};
    } catch {
      return undefined;
    }
  }

  #keyFor(peer: string): Buffer {
    const known = this.#keys.get(peer);
    if (known) return known;
    const publicKey = createPublicKey({key: {kty: 'OKP', crv: 'X25519', x: peer}, format: 'jwk'});
    const agreed = diffieHellman({privateKey: this.#pair.privateKey, publicKey});
    const key = Buffer.from(hkdfSync('sha256', agreed, this.#salt, 'dropkerb letter', 32));
    if (this.#keys.size >= mostKnownPeers) this.#keys.clear();
    this.#keys.set(peer, key);
    return key;
  }
}
