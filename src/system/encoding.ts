import {getBOMEncoding} from '@exodus/bytes/encoding-lite.js';

/** UTF-8, or UTF-16 with its byte-order mark. Throws a TypeError on invalid bytes. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', {fatal: true}).decode(bytes);
}
