export const files = {
  type: 'string',
  array: true,
  demandOption: true,
  describe: 'Job files',
} as const;

export const exitCodeHelp =
  'Exit codes: 0 all passed; 1 a job failed; 2 a job was inconclusive; ' +
  '3 wrong usage, an invalid job, or a fault of this machine.';

/** Runs a command's `execute`, whose result is the exit code. Only its code is loaded. */
export function lazily<Args>(
  load: () => Promise<{execute(args: Args): Promise<number>}>,
): (args: Args) => Promise<void> {
  return async args => {
    process.exitCode = await (await load()).execute(args);
  };
}

export const callUsage = [
  '  dropkerb call run [PREFIX]',
  '  dropkerb call dirWatch FOREVER SECONDS',
  '  dropkerb call netWatch FOREVER SECONDS [TOLERANT]',
].join('\n');
