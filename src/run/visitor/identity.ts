import {fillPlaceholder} from '../../acts/placeholders.js';
import type {Identity, StorageState} from '../../browser/session/context-setup.js';
import {domainMatches} from '../../browser/session/cookies.js';
import {Fault} from '../../model/errors.js';
import type {Auth} from '../../model/job/access.js';
import type {Job} from '../../model/job/job.js';
import type {Settings} from '../../model/settings.js';
import {originOf} from '../../system/network/origins.js';

type Cookie = StorageState['cookies'][number];

export function anonymousIdentity(job: Job): Identity {
  return {
    origin: originOf(job.target.url ?? ''),
    headers: {},
    basic: undefined,
    storageState: undefined,
  };
}

/** A job's `auth`, with its placeholders filled, and held to the target's origin. */
export function identityOf(job: Job, settings: Settings): Identity {
  const anonymous = anonymousIdentity(job);
  const {origin} = anonymous;
  if (!job.auth || !origin.startsWith('http')) return anonymous;
  const auth = mapTexts(job.auth, text => {
    const filling = fillPlaceholder(text, origin, settings);
    if ('error' in filling)
      throw new Fault('refused', `The job's auth cannot be used: ${filling.message}`);
    return filling.text;
  });
  const {basic} = auth;
  // Sent unasked too, since some sites answer 403 or 404 where they should ask.
  const encoded = basic && Buffer.from(`${basic.username}:${basic.password}`).toString('base64');
  const headers = {...(encoded && {Authorization: `Basic ${encoded}`}), ...auth.headers};
  return {origin, headers, basic, storageState: storageOf(auth, new URL(origin))};
}

function storageOf({cookies = [], storageState}: Auth, {hostname, origin}: URL): StorageState {
  const stored = (storageState?.cookies ?? []).filter(({domain}) =>
    domainMatches(hostname, domain),
  );
  const defaults = {path: '/', expires: -1, httpOnly: false, secure: false, sameSite: 'Lax'};
  return {
    // Without a leading dot in its domain, a cookie goes to no subdomain.
    cookies: [...stored, ...cookies].map(
      cookie => ({...defaults, ...cookie, domain: hostname}) as Cookie,
    ),
    origins: (storageState?.origins ?? []).filter(
      entry => entry.origin === origin,
    ) as StorageState['origins'],
  };
}

/** A copy of JSON data with each text replaced. */
export function mapTexts<T>(value: T, replace: (text: string, key: string) => string, key = ''): T {
  if (typeof value === 'string') return replace(value, key) as T;
  if (Array.isArray(value)) return value.map(item => mapTexts(item, replace, key)) as T;
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, mapTexts(inner, replace, name)]),
  ) as T;
}
