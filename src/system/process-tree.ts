import {type ChildProcess, spawn} from 'node:child_process';

export const isWindows = process.platform === 'win32';

/** Ends a child that leads a process group of its own, with all that it has started. */
export function killTree({pid}: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (isWindows) spawn('taskkill', ['/pid', `${pid}`, '/t', '/f']).on('error', () => {});
    else process.kill(-pid, 'SIGKILL');
  } catch {
    // It has just ended by itself.
  }
}
