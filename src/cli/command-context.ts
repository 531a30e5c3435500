import type {Settings} from '../model/settings.js';
import {Runner} from '../worker/runner.js';
import {type ProcessSignalError, stopSignal} from './stop.js';

export interface CommandContext {
  runner: Runner;
  signal: AbortSignal;
}

/**
 * Lends a runner and the stop signal to a command, and closes the browser however that ends.
 * Gives the command's exit code, or the signal's: work that was cut short is never a pass.
 */
export async function withRunner(
  settings: Settings,
  use: (context: CommandContext) => Promise<number>,
): Promise<number> {
  const runner = new Runner(settings);
  const signal = stopSignal();
  try {
    const exitCode = await use({runner, signal});
    signal.throwIfAborted();
    return exitCode;
  } catch (error) {
    if (signal.aborted) return (signal.reason as ProcessSignalError).exitCode;
    throw error;
  } finally {
    await runner.close();
  }
}
