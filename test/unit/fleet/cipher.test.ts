import {randomBytes} from 'node:crypto';
import {inflateRawSync} from 'node:zlib';
import fc from 'fast-check';
import {describe, expect, test} from 'vitest';
import {MessageCipher} from '../../../src/fleet/transport/cipher.js';

const key = 'a key of the whole fleet';

describe.each([key, undefined])('with the key %s', key => {
  const [sender, recipient, other] = [1, 2, 3].map(() => new MessageCipher(key));
  const message = sender.encrypt(recipient.address, {password: 'open-sesame'});

  test('any JSON arrives as it was sent, with its sender', () => {
    fc.assert(
      fc.property(fc.jsonValue(), value => {
        expect(recipient.decrypt(sender.encrypt(recipient.address, value))).toEqual({
          from: sender.address,
          content: JSON.parse(JSON.stringify(value)),
        });
      }),
      {seed: 3},
    );
  });

  test('only the recipient can read a message, and no two look alike', () => {
    expect([other.decrypt(message), sender.decrypt(message)]).toEqual([undefined, undefined]);
    for (const position of message.keys()) {
      expect(unpacked(message.subarray(position))).not.toContain('sesame');
    }
    expect(sender.encrypt(recipient.address, {password: 'open-sesame'})).not.toEqual(message);
  });

  test('a message that was changed or cut short is dropped', () => {
    for (const position of message.keys()) {
      const damaged = Buffer.from(message);
      damaged[position] ^= 1;
      expect(recipient.decrypt(damaged)).toBeUndefined();
      expect(recipient.decrypt(message.subarray(0, position))).toBeUndefined();
    }
  });

  test("a message under another member's address is dropped", () => {
    const impostor = Object.assign(new MessageCipher(key), {address: other.address});
    expect(recipient.decrypt(impostor.encrypt(recipient.address, 1))).toBeUndefined();
  });
});

test.each([undefined, 'the key of another fleet'])(
  'a process whose key is %s can neither write to a member nor read from one',
  wrongKey => {
    const [member, stranger] = [new MessageCipher(key), new MessageCipher(wrongKey)];
    expect(member.decrypt(stranger.encrypt(member.address, 1))).toBeUndefined();
    expect(stranger.decrypt(member.encrypt(stranger.address, 1))).toBeUndefined();
    expect(stranger.keyId).not.toBe(member.keyId);
  },
);

test('a short key is refused', () => {
  expect(() => new MessageCipher('short')).toThrow('at least 16 characters');
});

test('a large message arrives, unless it unpacks to more than the limit', () => {
  const [sender, recipient] = [new MessageCipher(key), new MessageCipher(key)];
  const text = randomBytes(2 ** 20).toString('base64') + ' '.repeat(2 ** 23);
  const message = sender.encrypt(recipient.address, text);
  expect(recipient.decrypt(message)?.content === text).toBe(true);
  expect(message.length).toBeLessThan(2 ** 21);
  expect(recipient.decrypt(message, 2 ** 22) === undefined).toBe(true);
});

function unpacked(bytes: Buffer): string {
  try {
    return `${bytes}${inflateRawSync(bytes)}`;
  } catch {
    return `${bytes}`;
  }
}
