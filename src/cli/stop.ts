import {constants} from 'node:os';
import {complain} from './terminal.js';

/** The reason of a stop. Shells expect 128 and the signal's number. */
export class ProcessSignalError extends Error {
  readonly exitCode: number;

  constructor(name: NodeJS.Signals) {
    super(`Stopped by ${name}.`);
    this.exitCode = 128 + constants.signals[name];
  }
}

/** npm passes on the Ctrl-C that its child has already had from the terminal. */
const echoMs = 1000;

/** Fires at SIGINT or SIGTERM. A second one ends the process at once. */
export function stopSignal(): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  const onSignal = (name: NodeJS.Signals): void => {
    const stop = new ProcessSignalError(name);
    firstAt ??= performance.now();
    // Playwright kills its browsers when the process exits.
    if (performance.now() - firstAt > echoMs) process.exit(stop.exitCode);
    if (!controller.signal.aborted) complain('Stopping.', 'info');
    controller.abort(stop);
  };
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  return controller.signal;
}
