import {isFault, messageOf} from '../model/errors.js';

/** The message of an error that costs one act. One that ends the whole run is thrown again. */
export function absorb(error: unknown, signal: AbortSignal): string {
  signal.throwIfAborted();
  if (isFault(error, 'host')) throw error;
  return messageOf(error);
}
