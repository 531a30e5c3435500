import {nameOf, type Path, type Problem, problemAt} from './problem.js';

const jobPerPage = 'Write one job for each page.';
const signIn = 'Sign in with "text" and "button" acts, and a placeholder for the password.';
const cron = 'Have cron or the Task Scheduler copy the job into the todo folder.';
const remove = 'Remove it.';

/**
 * Names that are reserved for features which this version lacks, by where they are written, each
 * with what to do instead. To ignore one would test something other than what was asked for.
 */
const reserved: Record<string, Record<string, string>> = {
  [nameOf([])]: {
    urls: jobPerPage,
    sitemap: jobPerPage,
    crawl: jobPerPage,
    login: signIn,
    auth: signIn,
    extends: 'Copy the shared settings into the job.',
    block: remove,
    ignoreHTTPSErrors: 'Give the site a certificate that this machine trusts.',
    schedule: cron,
    timeZone: cron,
    reuse: remove,
  },
  'execution.quality.a11y': {baseline: 'Accept known findings with "waivers".'},
  formats: {earl: remove},
};

export function reservedIn(parent: Path): string[] {
  return Object.keys(reserved[nameOf(parent)] ?? {});
}

/** The refusal of a reserved name, which is the key or the list item at `path`. */
export function notSupported(path: Path, name: string): Problem {
  const fix = reserved[nameOf(path.slice(0, -1))]?.[name] ?? remove;
  const subject = path.at(-1) === name ? 'is' : `asks for "${name}", which is`;
  return problemAt(path, `${subject} not supported by this version of dropkerb`, fix);
}
