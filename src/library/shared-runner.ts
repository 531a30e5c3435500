import type {Settings} from '../model/settings.js';
import {readSettings} from '../system/settings.js';
import {Runner} from '../worker/runner.js';

interface Loan {
  runner: Runner;
  users: number;
  idle?: NodeJS.Timeout;
}

/** Long enough for the caller's next job to find the browser warm; short enough to exit soon. */
const lingerMs = 500;
/** By settings, since the caller may change the environment between calls. */
const loans = new Map<string, Loan>();

/** Lends the runner that all calls with the present settings share. */
export async function withSharedRunner<T>(
  use: (runner: Runner) => Promise<T>,
  adjust = (settings: Settings): Settings => settings,
): Promise<T> {
  const settings = adjust(readSettings(process.env, process.cwd()));
  const key = JSON.stringify(settings);
  const loan = loans.get(key) ?? {runner: new Runner(settings), users: 0};
  loans.set(key, loan);
  clearTimeout(loan.idle);
  loan.users++;
  try {
    return await use(loan.runner);
  } finally {
    if (--loan.users === 0) {
      loan.idle = setTimeout(() => {
        loans.delete(key);
        loan.runner.close().catch(() => {});
      }, lingerMs);
    }
  }
}
