import {Fault} from '../model/errors.js';

/** yargs gives an array for a flag that is repeated. */
type Given = string | string[];

export interface ValueFlag<T> {
  type: 'string';
  requiresArg: true;
  describe: string;
  coerce(given: Given): T;
}

/** A flag with one value. If it is repeated, the last one counts. */
export function valueFlag<T>(describe: string, read: (text: string) => T): ValueFlag<T> {
  const coerce = (given: Given): T => read(String([given].flat().at(-1)).trim());
  return {type: 'string', requiresArg: true, describe, coerce};
}

export function textFlag(name: string, describe: string): ValueFlag<string> {
  return valueFlag(describe, text => text || refuse(name, text, 'given a value'));
}

/** A flag that may be repeated, or hold several values with commas between them. */
export function listFlag(describe: string): ValueFlag<string[]> {
  const coerce = (given: Given): string[] =>
    [given]
      .flat()
      .join()
      .split(/[\s,]+/)
      .filter(Boolean);
  return {type: 'string', requiresArg: true, describe, coerce};
}

export function wholeNumberFlag(name: string, least: number, describe: string): ValueFlag<number> {
  return valueFlag(describe, text =>
    /^\d{1,9}$/.test(text) && Number(text) >= least
      ? Number(text)
      : refuse(name, text, `a whole number of at least ${least}`),
  );
}

export function refuse(name: string, text: string, expected: string): never {
  throw new Fault('usage', `--${name} is "${text}", but must be ${expected}.`);
}

export const folderFlags = {
  jobs: textFlag('jobs', 'The jobs folder [default: JOBDIR, or ./jobs]'),
  reports: textFlag('reports', 'The reports folder [default: REPORTDIR, or ./reports]'),
};

export const concurrencyFlag = {
  concurrency: wholeNumberFlag(
    'concurrency',
    1,
    'Pages in work at once [default: from cores and memory]',
  ),
};

export const formatFlag = {format: listFlag('Further outputs: sarif, junit, csv, earl')};

export const leaseFlag = {
  lease: valueFlag(
    'Seconds of silence after which a job is taken from its worker [default: 60]',
    text =>
      Number(text) >= 0.5 && Number.isFinite(Number(text))
        ? Number(text)
        : refuse('lease', text, 'a number of seconds, at least 0.5'),
  ),
};

/** It may be given with no value, so that the queue's password stays off the command line. */
export function queueFlag(purpose: string): {queue: Omit<ValueFlag<string>, 'requiresArg'>} {
  const describe = `${purpose}, as redis://HOST:6379 [default: DROPKERB_QUEUE_URL]`;
  const {requiresArg: _required, ...queue} = valueFlag(describe, text => text);
  return {queue};
}

export const keepFlag = wholeNumberFlag('keep', 1, 'Delete all but the newest N runs of a series');

export const onChangeFlag = {
  'on-change': textFlag(
    'on-change',
    'A command to run, with the path of agent.json, when a verdict changes or a finding is new',
  ),
};

export const baseUrlFlag = {
  'base-url': valueFlag("Test this origin, and path if any, in place of the job's own", text => {
    const base = /^https?:\/\/[^\s?#]+$/i.test(text) && URL.canParse(text) && new URL(text);
    if (base && !base.username && !base.password) return base;
    // Not quoted, since a preview's address may come with a token.
    throw new Fault(
      'usage',
      '--base-url must be like https://preview.example.org or http://localhost:3000/site, ' +
        'with no query, user name or password.',
    );
  }),
};
