import {placeholderIn} from '../../acts/placeholders.js';
import {canBeHidden} from '../../acts/typed-secrets.js';
import type {StorageState} from '../../browser/session/context-setup.js';
import {unique} from '../../model/collections.js';
import {isPasswordField, namingOf} from '../../model/credentials.js';
import type {Auth} from '../../model/job/access.js';
import {accountMaskOf, type Mask} from '../../model/job/account.js';
import type {Job} from '../../model/job/job.js';
import {namedUrls} from '../../model/job/named-urls.js';
import {looksRandom} from '../../model/links/tokens.js';
import {unnamed} from '../../model/placeholder.js';
import type {Settings} from '../../model/settings.js';
import {tokenSpans} from '../../system/redaction/token-syntax.js';
import {type HiddenValue, Redactor} from '../../system/redactor.js';
import {mapTexts} from './identity.js';
import {itemsOf, tokensIn} from './stored-tokens.js';

const shortestUnnamedSecret = 8;
const blank = `__${unnamed}__`;
/** The parts of `auth` that say where a credential goes, not what it is. */
const addressKeys = ['name', 'path', 'domain', 'origin', 'sameSite'];

/** What keeps a job's secrets and its account out of its outputs. */
export interface JobSecrecy {
  redactor: Redactor;
  accountMask: Mask | undefined;
  /** The job as reports may show it. */
  publicJob: Job;
}

export function secrecyOf(job: Job, settings: Settings): JobSecrecy {
  const redactor = new Redactor(valuesToHide(job, settings));
  const publicJob = redactor.data(withoutCredentials(job));
  return {redactor, accountMask: accountMaskOf(job), publicJob};
}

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
  const typed = [...(job.login?.acts ?? []), ...job.acts].flatMap(act =>
    // The browser decides about the rest as they are typed.
    act.type === 'text' && isPasswordField([act.which ?? '', act.selector ?? '']) ? act.what : [],
  );
  const {basic, headers = {}, cookies = []} = job.auth ?? {};
  const sent = [
    ...Object.entries(headers),
    ...cookies.map(({name, value}) => [name, value] as const),
  ]
    .filter(([name, value]) => !isSetting(name, value))
    // A header's value may be a scheme and a token, of which a page shows only the token.
    .map(([, value]) => value.replace(/^(Basic|Bearer|Token) /i, ''));
  const literals = [
    basic?.password ?? '',
    ...[...typed, ...sent, ...[basic?.username ?? ''].filter(looksRandom)].filter(text =>
      canBeHidden(text, job),
    ),
  ];
  const inUrls = namedUrls(job).flatMap(url => tokenSpans(url).map(span => url.slice(...span)));
  return [
    ...listed,
    ...unique(literals.filter(isSpelledOut)).map(value => ({name: unnamed, value})),
    ...[...storedIn(job), ...inUrls, ...basicHeaderOf(job, listed)].map(value => ({
      name: unnamed,
      value,
      isToken: true,
    })),
  ];
}

/** The texts by which the job says who it is. Whatever the site stores them as, they are no tokens. */
export function accountsOf(job: Job): string[] {
  return [...typedBy(job.login?.acts ?? []), ...typedBy(job.acts), job.auth?.basic?.username ?? ''];
}

function basicHeaderOf({auth}: Job, listed: HiddenValue[]): string[] {
  if (!auth?.basic) return [];
  const {username, password} = auth.basic;
  const filled = listed.find(({name}) => name === placeholderIn(password))?.value ?? password;
  return [Buffer.from(`${username}:${filled}`).toString('base64')];
}

function isSetting(name: string, value: string): boolean {
  return (
    (namingOf(name) === 'public' || /^(accept|user-agent|referer)/i.test(name)) &&
    !looksRandom(value)
  );
}

function storedIn({auth}: Job): string[] {
  const {cookies = [], origins = []} = auth?.storageState ?? {};
  const storageState = {cookies, origins} as StorageState;
  return itemsOf({storageState, sessionStorage: undefined})
    .flatMap(tokensIn)
    .flatMap(({value, mayBeId}) => (mayBeId || !isSpelledOut(value) ? [] : value));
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
