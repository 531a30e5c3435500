import {Fault} from '../model/errors.js';
import type {Settings} from '../model/settings.js';

/** The address from `--queue`, or from the environment if the flag gives none. */
export function queueUrlOf(flag: string | undefined, {fleet}: Settings): URL {
  const text = flag || fleet.queueUrl;
  if (!text) {
    throw new Fault('usage', 'Name the queue: --queue redis://HOST:6379, or DROPKERB_QUEUE_URL.');
  }
  const url = URL.parse(text);
  const isPlain = url?.hostname && /^(\/\d*)?$/.test(url.pathname + url.search + url.hash);
  if (url && isPlain && /^rediss?:$/.test(url.protocol)) return url;
  // Not quoted, since it may hold a password.
  throw new Fault(
    'usage',
    `${flag ? '--queue' : 'DROPKERB_QUEUE_URL'} must be like redis://HOST:6379, or ` +
      'rediss://USER:PASSWORD@HOST:6379/0 with TLS. In a password, write / # ? % as %2F %23 %3F %25.',
  );
}
