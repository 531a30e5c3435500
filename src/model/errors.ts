/**
 * Why something failed, in the terms that decide what happens next.
 * - `usage`: a wrong command line or setting.
 * - `invalid-job`: the job cannot run as written.
 * - `host`: this machine cannot work now (no browser, full disk). Jobs wait; none fails.
 * - `unavailable`: an optional part, such as Firefox or Java, is not installed.
 * - `refused`: the trust rules forbid it.
 * - `timeout`: a deadline passed.
 * - `visit`: a page could not be reached, or is not the page asked for.
 * - `page-moved`: the page navigated while it was being read.
 * - `page-lost`: the page crashed or was closed.
 * - `script`: code that we ran in the page threw.
 * - `prevented`: a test could not be performed.
 * - `cut-short`: a flow that had written to its site was interrupted, and must not start again.
 */
export type FaultCode =
  | 'usage'
  | 'invalid-job'
  | 'host'
  | 'unavailable'
  | 'refused'
  | 'timeout'
  | 'visit'
  | 'page-moved'
  | 'page-lost'
  | 'script'
  | 'prevented'
  | 'cut-short';

/** An expected failure. Its message is written for users and names the cause and the fix. */
export class Fault extends Error {
  override readonly name: string = 'Fault';

  constructor(
    readonly code: FaultCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function isFault(error: unknown, ...codes: FaultCode[]): error is Fault {
  return error instanceof Fault && (codes.length === 0 || codes.includes(error.code));
}

/** An error's first line. Playwright appends a call log, which may quote typed text. */
export function messageOf(error: unknown): string {
  if (error instanceof Fault) return error.message;
  const message = error instanceof Error ? error.message : String(error);
  return message.split('\n', 1)[0] ?? '';
}
