import {spawn} from 'node:child_process';
import {once} from 'node:events';
import {limits} from '../model/limits.js';
import type {RunSummary} from '../model/overview.js';
import {withDeadline} from '../system/deadline.js';
import {isWindows, killTree} from '../system/process-tree.js';

/** The path holds a series' name, so it reaches the shell as a variable and never as code. */
const pathVariable = 'DROPKERB_AGENT_JSON';

/** A series with no past counts as passing, so that a first run that does not pass is told. */
export function isChange({verdict, previousVerdict, newFindings}: RunSummary): boolean {
  return verdict !== (previousVerdict ?? 'passed') || newFindings > 0;
}

/** Runs the operator's command with a path as its last argument. Rejects unless it succeeds. */
export async function runCommand(
  command: string,
  path: string,
  {signal, ms = limits.onChangeMs}: {signal: AbortSignal; ms?: number},
): Promise<void> {
  signal.throwIfAborted();
  const child = spawn(`${command} "${isWindows ? `%${pathVariable}%` : `$${pathVariable}`}"`, {
    shell: true,
    env: {...process.env, [pathVariable]: path},
    stdio: ['ignore', 'inherit', 'inherit'],
    // In a process group of its own, it can be stopped with all that it has started.
    detached: !isWindows,
  });
  const message = `It was stopped after ${ms / 1000} seconds.`;
  const [code, cause] = await withDeadline({ms, message, signal}, () => once(child, 'exit')).catch(
    error => {
      killTree(child);
      throw error;
    },
  );
  if (code !== 0) throw new Error(`It ended with ${cause ?? `exit code ${code}`}.`);
}
