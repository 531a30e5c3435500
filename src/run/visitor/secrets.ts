import {placeholderIn} from '../../acts/placeholders.js';
import {namedUrls} from '../../browser/session/browsing.js';
import {unique} from '../../model/collections.js';
import type {Auth} from '../../model/job/access.js';
import type {Job} from '../../model/job/job.js';
import type {Settings} from '../../model/settings.js';
import type {HiddenValue} from '../../system/redactor.js';
import {mapTexts} from './identity.js';

/** Shorter values, such as a cookie's `true`, would match ordinary words. A password is always hidden. */
const shortestCredential = 6;
const shortestUnnamedSecret = 8;
const blank = '__HIDDEN__';
/** The parts of `auth` that say where a credential goes, not what it is. */
const addressKeys = ['name', 'path', 'domain', 'origin', 'sameSite'];

/** The names of the variables that a job uses. */
export function placeholdersIn(job: Job): string[] {
  const texts = [...typedBy(job.acts), ...typedBy(job.login?.acts ?? []), ...credentialsIn(job)];
  return unique(texts.flatMap(text => placeholderIn(text) ?? []));
}

/** What must appear in none of a job's outputs. */
export function valuesToHide(job: Job, {secrets, services}: Settings): HiddenValue[] {
  const named = placeholdersIn(job);
  const keys = [
    {name: 'WAVE_KEY', value: services.waveKey},
    {name: 'ANTHROPIC_API_KEY', value: services.model?.key},
  ];
  const listed = [...secrets, ...keys].flatMap(({name, value}) =>
    value && (named.includes(name) || value.length >= shortestUnnamedSecret) ? {name, value} : [],
  );
  const urls = namedUrls(job).join(' ');
  const literals = [...credentialsIn(job), ...typedBy(job.login?.acts ?? [])]
    // A header's value may be a scheme and a token, of which a page shows only the token.
    .map(text => text.replace(/^(Basic|Bearer|Token) /i, ''))
    .filter(text => text.length >= shortestCredential && !urls.includes(text));
  const hidden = [job.auth?.basic?.password ?? '', ...literals].filter(
    text => !placeholderIn(text),
  );
  return [...listed, ...unique(hidden).map(value => ({name: 'HIDDEN', value}))];
}

/** The job as a report may show it: credentials that it spells out are blanked. */
export function withoutCredentials(job: Job): Job {
  const hide = (text: string): string => (placeholderIn(text) ? text : blank);
  const {auth, login} = job;
  const acts = (login?.acts ?? []).map(act =>
    act.type === 'text' ? {...act, what: hide(act.what)} : act,
  );
  return {
    ...job,
    ...(auth && {auth: mapCredentials(auth, hide)}),
    ...(login && {login: {...login, acts}}),
  };
}

/** Whether a credential is given itself, rather than by a placeholder. */
export function isSpelledOut(text: string): boolean {
  return text !== '' && !placeholderIn(text);
}

function typedBy(acts: Job['acts']): string[] {
  return acts.flatMap(act => (act.type === 'text' || act.type === 'search' ? act.what : []));
}

export function credentialsIn({auth}: Pick<Job, 'auth'>): string[] {
  const found: string[] = [];
  mapCredentials(auth ?? {}, text => {
    found.push(text);
    return text;
  });
  return found;
}

function mapCredentials(auth: Auth, replace: (text: string) => string): Auth {
  const {headers, ...rest} = auth;
  return {
    ...mapTexts(rest, (text, key) => (addressKeys.includes(key) ? text : replace(text))),
    ...(headers && {headers: mapTexts(headers, replace)}),
  };
}
