// An unknown property is copied to the report and has no effect. For these, either would do harm.
import {nameOf, type Path, type Problem, problemAt} from './problem.js';
import {nearest} from './spelling.js';
import {isObject} from './values.js';

export interface UnknownProperty {
  parent: Path;
  key: string;
  value: unknown;
  /** The keys that the parent does know. */
  known: string[];
  strict: boolean;
}

/** What people write for each property that chooses the pages or holds credentials. */
const spellings: Record<string, string[]> = {
  urls: ['urls', 'urlList'],
  sitemap: ['sitemap', 'sitemapUrl'],
  crawl: ['crawl', 'crawler', 'crawling'],
  extends: ['extends'],
  login: ['login', 'signIn'],
  auth: ['auth', 'authentication', 'authorization', 'credentials'],
  'auth.basic': ['basicAuth', 'httpCredentials', 'password'],
  'auth.headers': ['headers', 'extraHTTPHeaders'],
  'auth.cookies': ['cookies'],
  'auth.storageState': ['storageState'],
};

const homes = new Map(
  Object.entries(spellings).flatMap(([home, words]) => words.map(word => [word, home] as const)),
);

const likelyPlaces = new Set([nameOf([]), 'target', 'navigation', 'execution']);

/** The refusal of a property that looks meant to choose the pages or to get into the site. */
export function lookalike({parent, key, value, known}: UnknownProperty): Problem | undefined {
  if (!value || !likelyPlaces.has(nameOf(parent))) return undefined;
  const home = homes.get(nearest(key, [...homes.keys(), ...known]) ?? '');
  // "logic": "…" is somebody's note, since no login is a text.
  if (!home || (home === 'login' && !isObject(value) && !Array.isArray(value))) return undefined;
  return problemAt(
    [...parent, key],
    `looks like ${home}, but would have no effect and be copied to the report`,
    `Write it as ${home}, at the top of the job. Data of your own belongs in "sources".`,
  );
}
