#!/usr/bin/env node
import {setFlagsFromString} from 'node:v8';
import {isFault} from '../model/errors.js';
import {hostFaultOf} from '../worker/host-fault.js';
import {exitCodes} from './exit-codes.js';
import {runCommandLine} from './grammar.js';
import {complain} from './terminal.js';

function fail(error: unknown): void {
  const fault = isFault(error) ? error : hostFaultOf(error);
  complain(
    fault?.message ?? `A fault in dropkerb itself: ${(error as Error)?.stack ?? error}`,
    'error',
  );
  process.exitCode = exitCodes.fault;
}

// A reader that has gone, as in `| head`, is no reason to abandon the jobs.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
// Node's own exit code for a crash is 1, which would read as a failed job.
process.on('uncaughtException', error => {
  fail(error);
  process.exit();
});

// Node 20 optimises thousands of lukewarm functions, on cores that the browser needs, at more cost
// than gain. This leaves it the very hot ones. Later versions have a cheaper compiler for the rest.
if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1000000');

await runCommandLine(process.argv.slice(2)).catch(fail);
