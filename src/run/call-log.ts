import type {Browsing} from '../browser/session/browsing.js';
import {messageOf} from '../model/errors.js';
import type {Call} from '../model/events.js';
import {stopwatch} from '../system/deadline.js';
import type {Redactor} from '../system/redactor.js';

export type CallListener = (call: Call) => void;

/** The function that performs work and logs one line for it, free of secrets. */
export function callTimer(onCall: CallListener | undefined, redactor: Redactor): Browsing['timed'] {
  return async (call, work) => {
    if (!onCall) return work();
    const at = new Date().toISOString();
    const elapsed = stopwatch();
    const log = (outcome: Pick<Call, 'error'>): void =>
      onCall(redactor.data({at, ...call, ms: elapsed(), ...outcome}));
    try {
      const result = await work();
      log({});
      return result;
    } catch (error) {
      log({error: messageOf(error)});
      throw error;
    }
  };
}
