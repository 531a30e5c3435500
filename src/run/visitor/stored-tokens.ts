// Picks the credentials out of cookies and storage, which also hold names, settings and records.
import type {StorageSnapshot} from '../../checkpoints/storage.js';
import {canBeToken, hasTokenShape, jwt, type Naming, namingOf} from '../../model/credentials.js';
import {looksRandom} from '../../model/links/tokens.js';
import {decoded, uuid} from '../../model/links/url-parts.js';

export interface StoredToken {
  value: string;
  /** Only its shape speaks for it, so it may be the id of something that the visitor has chosen. */
  mayBeId: boolean;
}

/** One cookie, one item of local or session storage, or one IndexedDB database. */
export interface StoredItem {
  name: string;
  value: unknown;
  isCookie?: boolean;
  httpOnly?: boolean;
}

const shortestToken = 8;
/** More entries than this are an application's data, in which a random value is an id. */
const longestShortList = 5;
const deepest = 12;
const aboutToken = /([Tt]ype|[Ss]copes?|[Ee]xpir\w*|[Ii]ssuer|[Pp]rovider|[Mm]ethod|[a-z]At)$/;
/** A number, a date or an e-mail address. */
const plainValue = /^\d{1,13}$|^\d{4}-\d\d-\d\d|^[^@]+@[^@]+\.\w+$/;

export function itemsOf({storageState, sessionStorage}: StorageSnapshot): StoredItem[] {
  return [
    ...storageState.cookies.map(cookie => ({...cookie, isCookie: true})),
    ...storageState.origins.flatMap(origin => [...origin.localStorage, ...databasesOf(origin)]),
    ...(sessionStorage?.items ?? []),
  ];
}

/** Playwright's types leave them out. */
export function databasesOf(origin: object): StoredItem[] {
  const {indexedDB = []} = origin as {indexedDB?: {name: string}[]};
  return indexedDB.map(database => ({name: database.name, value: database}));
}

export function tokensIn({name, value, isCookie, httpOnly}: StoredItem): StoredToken[] {
  if (!isCookie) return tokensUnder(storedNaming(name), value, false, 0);
  const text = decoded(String(value)).replace(/^"|"$/g, '');
  const naming = storedNaming(name);
  // Scripts cannot read it, so it is no setting of theirs. Some session cookies are called `id`.
  const isServers = httpOnly && (naming === 'public' ? hasTokenShape(text) : /\d/.test(text));
  const isSession = naming === 'ambiguous' && /\d/.test(text);
  const found = tokensUnder(isServers || isSession ? 'credential' : naming, text, false, 0);
  // A cookie is sent with every request, so even a short random one may be a session's.
  if (found.length === 0 && naming === 'unknown' && /^\w+$/.test(text) && looksRandom(text))
    return [{value: text, mayBeId: true}];
  return found.map(({value}) => ({
    value,
    mayBeId: !httpOnly && naming === 'unknown' && uuid.test(value),
  }));
}

/** What is stored is no cursor, whatever else its name says, as in `next-auth.session-token`. */
function storedNaming(name: string): Naming {
  if (aboutToken.test(name)) return 'public';
  return /token/i.test(name) ? 'credential' : namingOf(name);
}

function tokensUnder(
  naming: Naming,
  value: unknown,
  isInList: boolean,
  depth: number,
): StoredToken[] {
  if (depth > deepest) return [];
  const content = typeof value === 'string' ? parsed(value) : value;
  if (typeof content === 'string') return tokensInText(naming, content, isInList);
  if (content === null || typeof content !== 'object') return [];
  const entries = entriesOf(content);
  const isList = isInList || (Array.isArray(content) && entries.length > longestShortList);
  return entries.flatMap(([key, inner]) => {
    const isWrapper = /^(\d+|value|valueEncoded|data|val|o|a)$/.test(key);
    const own = isWrapper ? naming : storedNaming(key);
    // Within `auth` or `tokens`, a random value with any name but an id's is one of them.
    const isWithin = own === 'unknown' && (naming === 'credential' || naming === 'ambiguous');
    return tokensUnder(isWithin ? 'ambiguous' : own, inner, isList, depth + 1);
  });
}

/** IndexedDB's records, and Playwright's encoding of objects, keep a value beside its name. */
function entriesOf(content: object): [string, unknown][] {
  const {k, key = k, ...rest} = content as Record<string, unknown>;
  const held = rest.value ?? rest.valueEncoded ?? rest.v;
  return typeof key === 'string' && held !== undefined ? [[key, held]] : Object.entries(content);
}

function tokensInText(naming: Naming, whole: string, isInList: boolean): StoredToken[] {
  const sure = (value: string): StoredToken => ({value, mayBeId: false});
  const jwts = whole.match(jwt) ?? [];
  if (jwts.length > 0 || naming === 'public') return jwts.map(sure);
  const text = whole.replace(/^(Bearer|Token|Basic) /i, '');
  if (text.length < shortestToken || plainValue.test(text) || /^(https?|data|blob):/.test(text))
    return [];
  // A value may join a user's name, a time and a signature.
  const parts = text
    .split(/[|:,;&]|=(?=\w)/)
    .filter(part => hasTokenShape(part) || uuid.test(part));
  if (naming === 'credential' && canBeToken(text)) return [...new Set([text, ...parts])].map(sure);
  if (naming !== 'unknown')
    return (looksRandom(text) && canBeToken(text) ? [text] : parts).map(sure);
  return isInList ? [] : parts.map(value => ({value, mayBeId: true}));
}

function parsed(text: string): unknown {
  try {
    return /^(j:)?[[{"]/.test(text) ? JSON.parse(text.replace(/^j:/, '')) : text;
  } catch {
    return text;
  }
}
