// Tells credentials from the user names, settings and ids that are kept and sent in the same ways.
import {commitHash, isIdName, isTokenName, looksRandom} from './links/tokens.js';
import {uuid} from './links/url-parts.js';

/**
 * What a name says of its value. An `ambiguous` name, such as `key`, may as well pick a record.
 * A `public` one is that of an id, an account or a setting.
 */
export type Naming = 'credential' | 'ambiguous' | 'public' | 'unknown';

const credentialName =
  /sess(ion)?[_.-]?(id|key)|^(cfid|oscsid|zenid)$|(api|access|auth|private|secret|license)[_.-]?key|secret|passw(or)?d|^pwd?$|jwt|bearer|authorization|credential|signature$/i;
const ambiguousName =
  /sess|auth(?!or)|login|remember|refresh|access|(^|[_.-])(sid|key|code|ticket|state|hash|pass|rt|at)$/i;
const publicName =
  /(user|login|account|display|nick)[_.-]?name$|(^|[_.-])(user|e?mail|lang|language|locale|theme|timezone|tz|consent|url|uri|href|redirect\w*|return\w*|uuid|guid|doc|document|item|product|project|list|integrity|etag|checksum|digest)$/i;
const passwordField =
  /pass(word|wd|wort|phrase|code)|kennwort|mot de passe|contrase|wachtwoord|secret|(^|[^a-z])(pass|pwd?|pin|otp|cvc|cvv)([^a-z]|$)/i;

/** A word, or a name in capitals such as a manual's `YOUR_TOKEN` or one of our placeholders. */
const word = /^\p{L}\p{Ll}{0,13}$|^[A-Z]*_[A-Z_]*(_\d+__)?$/u;
/** A URL, a path or a file's name, which may well have a hash in it. */
const address = /:\/\/|^\/.*\/|(^|\/)[a-z]{4,}\/|\.[a-z]{2,4}\d?$/;
const shortestNamed = 6;
const shortestUnnamed = 16;

export const jwt = /(?:(?<![\w-])|(?<=%[\dA-Fa-f]{2}))eyJ[\w-]{8,}\.[\w-]*(?:\.[\w-]+){1,3}/g;

export function namingOf(name: string): Naming {
  if (isTokenName(name) || credentialName.test(name)) return 'credential';
  const parted = name.replace(/(?<=[a-z])(?=[A-Z])/g, '_');
  if (publicName.test(parted)) return 'public';
  if (/(^|[_.-])sid$/i.test(parted)) return 'ambiguous';
  if (isIdName(name)) return 'public';
  return ambiguousName.test(parted) ? 'ambiguous' : 'unknown';
}

/** Whether a value that has a credential's name can be one, and is not `true`, `none` or `3600`. */
export function canBeToken(value: string): boolean {
  return value.length >= shortestNamed && !word.test(value) && !/\s|^\/|^https?:/.test(value);
}

/** Whether a value is long and random enough to be a token whatever its name. */
export function hasTokenShape(value: string): boolean {
  if (value.length < shortestUnnamed || uuid.test(value) || commitHash.test(value)) return false;
  // Dates and versions mix letters and digits too, but in short runs.
  return looksRandom(value) && /[a-z\d]{10}/i.test(value) && !address.test(value);
}

/** Whether a name and its value are a token's on any page, with or without a login. */
export function isToken(name: string, value: string): boolean {
  const naming = namingOf(name);
  if (naming === 'credential') return canBeToken(value);
  return naming === 'ambiguous' && hasTokenShape(value);
}

/** Whether the words that label or select a field say that it takes a password. */
export function isPasswordField(selectors: string[]): boolean {
  const written = selectors.join(' ');
  return passwordField.test(`${written} ${written.replace(/([a-z])([A-Z])/g, '$1 $2')}`);
}
