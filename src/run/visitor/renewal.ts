// Carries the tokens that a site has replaced from one page to the next, and nothing else of a page.
import type {StorageState} from '../../browser/session/context-setup.js';
import {domainMatches} from '../../browser/session/cookies.js';
import type {Fetched} from '../../browser/session/fetch.js';
import type {StorageSnapshot} from '../../checkpoints/storage.js';
import {namingOf} from '../../model/credentials.js';
import {databasesOf, itemsOf, type StoredItem, tokensIn} from './stored-tokens.js';

export interface Renewal {
  storage: StorageSnapshot;
  /** The token that was replaced may well be void. */
  isSingleUse: boolean;
}

/** A cookie this long holds the session itself, sealed. The server keeps no list of spent ones. */
const shortestSealedCookie = 100;

/** Gives nothing unless a page that started with `before` was given a new token for an old one. */
export function renewalOf(before: StorageSnapshot, after: StorageSnapshot): Renewal | undefined {
  const [old, now] = [bearersOf(before), bearersOf(after)];
  const [oldKeys, nowKeys] = [new Set(old.map(keyOf)), new Set(now.map(keyOf))];
  const [oldNames, nowNames] = [new Set(old.map(nameOf)), new Set(now.map(nameOf))];
  const isRenamed = [...oldNames].some(name => !nowNames.has(name));
  const fresh = now.filter(
    item => !oldKeys.has(keyOf(item)) && (isRenamed || oldNames.has(nameOf(item))),
  );
  if (fresh.length === 0 || [...oldKeys].every(key => nowKeys.has(key))) return undefined;
  return {storage: merged(before, after), isSingleUse: fresh.some(mayBeSingleUse)};
}

/** The storage after a plain request, whose answer may have set cookies. */
export function afterAnswer(storage: StorageSnapshot, {url, headers}: Fetched): StorageSnapshot {
  const lines = [...(headers['set-cookie'] ?? '').matchAll(/^([^=]+)=([^;\n]+)/gm)];
  const values = new Map(lines.map(([, name, value]) => [name, value]));
  const {storageState} = storage;
  const cookies = storageState.cookies.map(cookie => {
    const isSet = domainMatches(new URL(url).hostname, cookie.domain);
    return {...cookie, value: (isSet && values.get(cookie.name)) || cookie.value};
  });
  return {...storage, storageState: {...storageState, cookies}};
}

function bearersOf(storage: StorageSnapshot): StoredItem[] {
  return itemsOf(storage).filter(bearsToken);
}

/** Wider than what is hidden: a token too short to be found in a text must still be carried. */
function bearsToken(item: StoredItem): boolean {
  if (item.value === '') return false;
  const naming = namingOf(item.name);
  return (
    tokensIn(item).length > 0 ||
    (item.httpOnly ? naming !== 'public' : ['credential', 'ambiguous'].includes(naming))
  );
}

function nameOf({name, isCookie}: StoredItem): string {
  return `${isCookie} ${name}`;
}

/** An item may hold an application's whole state, of which only the tokens matter. */
function keyOf(item: StoredItem): string {
  const tokens = tokensIn(item).map(({value}) => value);
  return JSON.stringify([nameOf(item), tokens.length > 0 ? tokens : item.value]);
}

function mayBeSingleUse({name, value, isCookie}: StoredItem): boolean {
  if (/csrf|xsrf/i.test(name)) return false;
  return !isCookie || String(value).length < shortestSealedCookie || /refresh/i.test(name);
}

function merged(before: StorageSnapshot, after: StorageSnapshot): StorageSnapshot {
  const pick = <Item extends StoredItem>(old: Item[], now: Item[], isCookie = false): Item[] => {
    const taken = now.filter(item => bearsToken({...item, isCookie}));
    const isReplaced = (item: Item): boolean =>
      bearsToken({...item, isCookie}) || taken.some(({name}) => name === item.name);
    return [...old.filter(item => !isReplaced(item)), ...taken];
  };
  const origins = before.storageState.origins.map((old): StorageState['origins'][number] => {
    const now = after.storageState.origins.find(({origin}) => origin === old.origin) ?? old;
    const indexedDB = pick(databasesOf(old), databasesOf(now)).map(({value}) => value);
    return {...old, ...{indexedDB}, localStorage: pick(old.localStorage, now.localStorage)};
  });
  const cookies = pick(before.storageState.cookies, after.storageState.cookies, true);
  const [old, now] = [before.sessionStorage, after.sessionStorage];
  const sessionStorage =
    old && old.origin === now?.origin ? {...old, items: pick(old.items, now.items)} : old;
  return {storageState: {cookies, origins}, sessionStorage};
}
