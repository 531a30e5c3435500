import {getOrInsert} from '../model/collections.js';
import type {Settings} from '../model/settings.js';
import {readSettings} from '../system/settings.js';
import {Runner} from '../worker/runner.js';

interface SharedRunner {
  runner: Runner;
  users: number;
  idle?: NodeJS.Timeout;
}

/** Long enough for the caller's next job to find the browser warm; short enough to exit soon. */
const lingerMs = 500;
/** By settings, since the caller may change the environment between calls. */
const runners = new Map<string, SharedRunner>();

/** Calls `use` with the runner that all calls with the present settings share. */
export async function withSharedRunner<T>(
  use: (runner: Runner) => Promise<T>,
  adjust = (settings: Settings): Settings => settings,
): Promise<T> {
  const settings = adjust(readSettings(process.env, process.cwd()));
  const key = JSON.stringify(settings);
  const shared = getOrInsert(runners, key, () => ({runner: new Runner(settings), users: 0}));
  clearTimeout(shared.idle);
  shared.users++;
  try {
    return await use(shared.runner);
  } finally {
    if (--shared.users === 0) {
      shared.idle = setTimeout(() => {
        runners.delete(key);
        shared.runner.close().catch(() => {});
      }, lingerMs);
    }
  }
}
