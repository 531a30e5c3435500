import type {Job} from '../model/job/job.js';
import type {Settings} from '../model/settings.js';
import type {HiddenValue} from '../system/redactor.js';

export type Filling = {text: string} | {error: string; message: string};

const placeholder = /__([A-Z][A-Z0-9_]*?)__/;
/** A listed secret that a job does not name is hidden too, unless it would match ordinary words. */
const shortestUnnamedSecret = 8;

/** Puts a secret in place of the first placeholder, if the operator allows it on this origin. */
export function fillPlaceholder(what: string, origin: string, {secrets}: Settings): Filling {
  const name = placeholder.exec(what)?.[1];
  if (!name) return {text: what};
  const secret = secrets.find(listed => listed.name === name);
  if (!secret?.origins.includes(origin)) {
    const message = `${name} may not be typed on ${origin}. To allow it, add ${name}@${origin} to DROPKERB_SECRETS.`;
    return {error: 'forbiddenVariable', message};
  }
  const {value} = secret;
  if (!value) return {error: 'unsetVariable', message: `The variable ${name} is not set.`};
  return {text: what.replace(placeholder, () => value)};
}

/** The names of the variables that a job's acts type. */
export function placeholdersIn(job: Job): string[] {
  const typed = job.acts.flatMap(act =>
    act.type === 'text' || act.type === 'search' ? act.what : [],
  );
  return [...new Set(typed.flatMap(what => placeholder.exec(what)?.[1] ?? []))];
}

/** What must appear in none of a job's outputs. */
export function valuesToHide(job: Job, {secrets, services}: Settings): HiddenValue[] {
  const named = placeholdersIn(job);
  const keys = [
    {name: 'WAVE_KEY', value: services.waveKey},
    {name: 'ANTHROPIC_API_KEY', value: services.model?.key},
  ];
  return [...secrets, ...keys].flatMap(({name, value}) =>
    value && (named.includes(name) || value.length >= shortestUnnamedSecret) ? {name, value} : [],
  );
}
